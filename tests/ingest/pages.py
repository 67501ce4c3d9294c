"""One model-written thread in each layout that is read."""

VOTES = [
    ("守夜人", "2026-03-10 20:00:05", "今晚投票，九点截止。"),
    ("青禾FY", "2026-03-10 20:11:30", "想了很久。\n\n票：老榆FY"),
    ("007", "2026-03-10 20:59:59", "票：青禾FY"),
]
SUBJECT = "[投票] 第一轮"

DISCUZ_X = f"""设为首页收藏本站
用户名
登录
芦湾论坛»论坛 › 游艺 › 第一轮
返回列表 发新帖
查看: 31|回复: 2
打印 上一主题 下一主题
{SUBJECT} [复制链接]
守夜人

12
主题\t
340
帖子\t
1万
积分
摆渡的人

Rank: 9Rank: 9Rank: 9

积分10233
发消息\t
电梯直达跳转到指定楼层 楼主
 发表于 2026-3-10 20:00:05 | 只看该作者 回帖奖励 |倒序浏览 |阅读模式
马上注册，结交更多好友，享用更多功能，让你轻松玩转社区。
您需要 登录 才可以下载或查看，没有帐号？立即注册

x
今晚投票，九点截止。
评分
参与人数 1\t威望 +2\t收起 理由
 青禾FY\t + 2\t辛苦
查看全部评分

分享到:  QQ好友和群QQ好友和群
收藏收藏 支持 反对
回复

使用道具 举报

青禾FY

TA的每日心情\t开心
签到天数: 3 天
0 主题\t2 帖子\t9 积分
新手上路
沙发
 发表于 2026-3-10 20:11:30 来自手机 | 只看该作者
想了很久。- a2 K; ]! p3 v
7 d$ H( s5 y" n: B
票：老榆FY
点评
007
票：别人FY  发表于 2026-3-10 20:30
回复 支持 1 反对 0

使用道具 举报

007

3
主题
8
帖子
20
积分
板凳
 楼主| 发表于 2026-3-10 20:59:59 | 显示全部楼层
票：青禾FY
回复 支持 反对

使用道具 举报

返回列表 发新帖
高级模式
Powered by Discuz! X3.4
"""

DISCUZ_7 = f"""标题: {SUBJECT}
守夜人 发表于 2026-3-10 20:00:05 | 只看该作者
今晚投票，九点截止。
回复 引用
TOP

青禾FY
2#
青禾FY 发表于 2026-3-10 20:11:30 | 只看该作者
想了很久。

票：老榆FY
回复 引用 TOP

3# 007 发表于 2026-3-10 20:59:59 | 只看该作者
票：青禾FY
TOP
"""

DISCUZ_6 = f"""{SUBJECT}
守夜人
版主
个人空间 发短消息 加为好友 当前离线
1# 大 中 小 发表于 2026-3-10 20:00:05 只看该作者
今晚投票，九点截止。
UID12 帖子340 精华0 积分99 查看详细资料
引用 使用道具 报告 回复 TOP
青禾FY
渡口小卒
个人空间 发短消息 加为好友 当前离线
2# 大 中 小 发表于 2026-3-10 20:11:30 只看该作者
想了很久。

票：老榆FY
引用 使用道具 报告 回复 TOP
007 当前在线
3# 大 中 小 发表于 2026-3-10 20:59:59 只看该作者
票：青禾FY
"""

_DVBBS_TOP = f"芦湾论坛 → 游艺 → {SUBJECT}\n\n  共有31人关注过本帖树形打印复制链接\n\n主题：{SUBJECT}\n\n"


def each(template, floors=VOTES):
    numbered = enumerate(floors, 1)
    return "".join(template.format(n=n, alias=a, time=t, text=text) for n, (a, t, text) in numbered)


def _as_html(floors):
    return [(alias, time, text.replace("\n", "<br />\r\n")) for alias, time, text in floors]


def discuz(floors):
    floor = (
        "{alias}\n\n3\n主题\n40\n帖子\n{n}#\n发表于 {time} | 只看该作者\n{text}\n回复\n\n使用道具 举报\n\n"
    )
    return f"{SUBJECT}\n\n[复制链接]\n\n" + each(floor, floors)


def dvbbs(floors):
    return _DVBBS_TOP + each(
        "美女呀，离线，留言给我吧！\n{alias}\n  {n}楼 | 信息 | 搜索 | 邮箱\n\n加好友 发短信\n"
        "等级：侠客 帖子：12 注册：2020/1/2 3:04:05\n  发帖心情 Post By：{time} [只看该作者]\n\n"
        "{text}\n\n 支持(0) 中立(0) 反对(0)单帖管理 | 引用 | 回复 回到顶部\n",
        floors,
    )


def dvbbs_text(floors):
    top = f"以文本方式查看主题\n\n-  芦湾  (http://a.invalid/)\n----  {SUBJECT}  (http://a.invalid/d.asp)\n\n"
    return top + each("--  作者：{alias}\n--  发布时间：{time}\n--  \n{text}\n\n", floors)


def tianya(floors):
    opening = "楼主：{alias} 时间：{time} 点击：31 回复：2\n脱水模式 给他打赏 只看楼主 阅读设置\n{text}\n"
    reply = "作者：{alias} 来自：Android客户端 时间：{time}\n{text}\n举报 | {n}楼 | 埋红包 | 点赞 | 评论\n"
    return (
        f"{SUBJECT}\n"
        + each(opening + "楼主发言：1次 发图：0张 | 更多\n", floors[:1])
        + each(reply, floors[1:])
    )


def discuz_page(floors):
    return (
        '<!DOCTYPE html><html><head><meta charset="gbk"><title>芦湾</title>'
        "<script>if(a<b){}</script></head>"
        '<body><div id="hd">守夜人的消息</div>'
        '<h1 class="ts"><a>[投票]</a> <span id="thread_subject">第一轮</span>'
        '</h1><div id="postlist">'
        + each(
            '<div id="post_{n}"><table id="pid{n}"><tr><td class="pls"><div class="authi">'
            '<a href="space-uid-{n}.html" class="xw1">{alias}</a></div><dl><dd>2020-1-2 03:04</dd></dl></td>'
            '<td class="plc"><strong><a id="postnum{n}"><em>{n}</em><sup>#</sup></a></strong>'
            '<div class="authi">'
            '<em id="authorposton{n}">发表于 <span title="{time}">昨天&nbsp;20:00</span></em>'
            " | <a>只看该作者</a>"
            '</div><table><tr><td class="t_f" id="postmessage_{n}">\r\n{text}</td></tr></table></td></tr>'
            '<tr><td><div class="sign">票：签名FY</div><a>回复</a></td></tr></table></div>',
            _as_html(floors),
        )
        + "</div></body></html>"
    )


def dvbbs_page(floors):
    floor = (
        '<table><tr><td><img alt="帅哥哟，离线，有人找我吗？"><b>{alias}</b></td>'
        "<td><div>{n}楼</div></td></tr>"
        '<tr><td>等级：侠客</td><td><div><img alt="发帖心情"> Post By：{time}</div>'
        '<div id="textstyle_{n}">{text}'
        '</div><div>一句签名</div></td></tr><tr><td><img alt="回到顶部"></td></tr></table>'
    )
    return f"<html><body><h1>主题：{SUBJECT}</h1>{each(floor, _as_html(floors))}</body></html>"


def tianya_page(floors):
    floor = (
        '<div class="atl-item"><div class="atl-info"><span>作者：<a>{alias}</a></span> '
        "<span>时间：{time}</span>"
        '</div><div class="bbs-content">{text}</div><div class="atl-reply">来自手机 回复</div></div>'
    )
    return f"<html><body><h1>{SUBJECT}</h1>{each(floor, _as_html(floors))}</body></html>"


def staff_view(floors, replies=-1):
    """Discuz X3.5 as a moderator copies it at 21:30. Only a first page gives the count of replies."""
    count = (
        "楼主: 守夜人" if replies is None else f"查看: 9|回复: {len(floors) - 1 if replies < 0 else replies}"
    )
    floor = (
        "{alias}\n\n0\n\n主题\t\n3\n\n积分\n新手上路\n\n发消息\nIP编辑禁止帖子清理\n\n{n}#\n"
        " 发表于 {time} | 只看该作者\n{text}\n 管理\n点评回复编辑推送撤销评分 举报\n"
    )
    foot = "返回列表发新帖\n高级模式\n\nGMT+8, 2026-03-10 21:30 , Processed in 0.1 second(s)\n"
    return f"设为首页收藏本站\n芦湾\n{count}\n  {SUBJECT} [复制链接]\n{each(floor, floors)}{foot}"


def archive(floors):
    return (
        f"芦湾's Archiver\n论坛 › 游艺 › {SUBJECT}\n"
        + each("{alias} 发表于 {time}\n\n{text}\n", floors)
        + f"页: [1]\n查看完整版本: {SUBJECT}\n"
    )


def print_view(floors):
    body = each("作者: {alias}    时间: {time}\n{text}\n", floors)
    return f"芦湾\n标题: {SUBJECT} [打印本页]\n{body}\n欢迎光临 芦湾 (http://a.invalid/)\n"


def phone(floors):
    (alias, time, text), *_ = floors
    replies = each("\n{n}#{alias}\n管理{time}\n{text}\n点评\n", floors)
    count = len(floors) - 1
    opening = f"游艺\n{SUBJECT}\n\n楼主{alias}\n31{count}{time}\n{text}\n倒序浏览只看楼主全部回复{count}\n"
    return opening + replies[replies.index("\n2#") :] + "回复\n"


def phone_page(floors):
    floor = (
        '<div class="plc" id="pid{n}"><ul class="authi"><li><span class="y">{n}<sup>#</sup></span> '
        '<span class="z"><a>{alias}</a></span></li><li class="mtime"><a>管理</a> {time}</li></ul>'
        '<div class="message">{text}</div></div>'
    )
    body = f'<h2>游艺</h2><div class="view_tit">{SUBJECT}</div>{each(floor, _as_html(floors))}'
    return f"<html><body><div>{body}</div></body></html>"


def dvbbs_8(floors):
    floor = (
        "帅哥哟，离线，有人找我吗？\n{alias}\n小大  {n}楼个性首页 | 信息 | 搜索\n\n等级：侠客\n"
        "注册：2020/1/2 3:04:05\n  发贴心情 Post By：{time}\n\n{text}\n\n 引用 | 回复 | 回到顶部\n"
    )
    return f"下一主题 >><< 上一主题\n主题：{SUBJECT}\n{each(floor, floors)}\n下一主题 >><< 上一主题"


def dvbbs_8_page(floors):
    floor = (
        '<table><tr><td><img alt="美女呀，在线，快来找我吧！"><div>{alias}</div></td>'
        "<td><a>小</a><a>大</a>&nbsp;&nbsp;{n}楼 | <a>信息</a></td></tr>"
        "<tr><td><span>等级：侠客</span> <span>注册：2020/1/2 3:04:05</span></td><td><b></b> Post By：{time}"
        '<div id="textstyle_{n}">{text}</div></td></tr><tr><td><img alt="回到顶部"></td></tr></table>'
    )
    return f"<html><body><div><h1>主题：{SUBJECT}</h1>{each(floor, _as_html(floors))}</div></body></html>"


VIEWS = [staff_view, archive, print_view, phone, phone_page]
_RULE = "=" * 64
_QQ_BANNER = (
    f"消息记录（此消息记录为文本格式，不支持重新导入）\n\n"
    f"{_RULE}\n消息分组:群\n{_RULE}\n消息对象:芦湾\n{_RULE}\n\n"
)

# name: (layout, text)
_OLD_DVBBS = (
    "{alias}\n等级：新手上路\n文章：12\n注册：2006年3月2日\n第 {n} 楼\n\n{text}\n\n"
    + "-" * 40
    + "\n闲看落花\n{time}\n"
)
THREADS = {
    "dvbbs 7": ("dvbbs", f"标题：{SUBJECT}\n" + each(_OLD_DVBBS)),
    "discuz on a phone": ("discuz", f"{SUBJECT}\n" + each("{n}#{alias}\n{time}\n{text}\n回复\n")),
    "discuz": ("discuz", discuz(VOTES)),
    "discuz x": ("discuz", DISCUZ_X),
    "discuz 7": ("discuz", DISCUZ_7),
    "discuz 6": ("discuz", DISCUZ_6),
    "discuz without buttons": ("discuz", f"{SUBJECT}\n" + each("{alias}\n{n}#\n发表于 {time}\n{text}\n\n")),
    "discuz with names in the header": (
        "discuz",
        f"{SUBJECT} [复制链接]\n" + each("{alias} 发表于 {time}\n{text}\n回复\n使用道具 举报\n"),
    ),
    "discuz print view": (
        "discuz",
        f"标题: {SUBJECT} [打印本页]\n"
        + each("作者: {alias}    时间: {time}\n{text}\n")
        + "欢迎光临 芦湾 (http://a.invalid/)\tPowered by Discuz! X3.4",
    ),
    "discuz archive": (
        "discuz",
        "芦湾's Archiver\n"
        + each("{alias} 发表于 {time}\n\n{text}\n\n")
        + f"页: [1]\n查看完整版本: {SUBJECT}",
    ),
    "discuz page": ("discuz", discuz_page(VOTES)),
    "dvbbs": ("dvbbs", dvbbs(VOTES)),
    "dvbbs without buttons": ("dvbbs", _DVBBS_TOP + each("{alias}\n{n}楼\nPost By：{time}\n{text}\n\n")),
    "dvbbs page": ("dvbbs", dvbbs_page(VOTES)),
    "dvbbs text view": ("dvbbs_text", dvbbs_text(VOTES)),
    "tianya": ("tianya", tianya(VOTES)),
    "tianya earlier": ("tianya", f"{SUBJECT}\n" + each("作者：{alias}　回复日期：{time}　\n{text}\n\n")),
    "tianya page": ("tianya", tianya_page(VOTES)),
    "qq export": ("qq", _QQ_BANNER + each("{time} {alias}(1234{n})\n{text}\n\n")),
    "qq export by mail address": (
        "qq",
        _QQ_BANNER + each("{time} 【潜水】{alias}<a{n}@b.invalid>\n{text}\n\n"),
    ),
    "qq window": ("qq", each("{alias}  {time}\n{text}\n")),
    "qq window with numbers": ("qq", each("【群主】{alias}(1234{n}) {time}\n{text}\n")),
    "qq window with colons": ("qq", each("{alias}: {time}\n{text}\n\n")),
    "qq with a title": ("qq", "芦湾群的聊天记录：\n" + each("{time} {alias}\n{text}\n")),
    "name above time": ("qq", each("{alias}\n{time}\n{text}\n\n")),
    "typed by hand": ("qq", each("{n}楼 {alias} {time}\n{text}\n")),
}
