"""Lines around a post that are not part of it: talk, notes, sign-offs and what a forum or mail program adds.

Every function reads a line that has been through `fold_name`.
"""

import re

from textkit.referee.post.vocabulary import NUMBER, any_of, pattern
from textkit.text.han import han_count
from textkit.text.labels import label_of

_REFEREE = any_of("勺子 哨子 裁判 版主 斑竹 勺勺 老勺 小勺 老哨") + "(?:大人|大大|哥哥?|姐姐?|老师|同志|们)?"
# One of these is enough to show that the writer is talking to the referee or the forum.
_PLAINLY_TALK = pattern(
    rf"(?<!\w){_REFEREE}[,: ]?(?:[你您]?好(?!\w)|[早晚]上好|在[吗么不]|辛苦|费心|麻烦|帮[我忙]|我交|见谅)"
    rf"|(?:麻烦|辛苦|谢谢|有劳|拜托|劳烦|多谢)了?,?{_REFEREE}|^(?:to ?|致)?{_REFEREE} ?:$"
    rf"|^{_REFEREE},我|有(?:事|问题)再?(?:留言|[找叫]我|联系)|第{NUMBER}[段行句][^。]{{0,20}}(?:改[成为]|删|写错)"
    r"|纯属虚构,如有雷同|请留遗言|投票截止|fy,?(?:对不[起住]|一路走好|走好)"
    r"|(?:麻烦|请|帮忙|帮我|子)代发|代帖|交帖|请查收|占个[座楼]|抢个?沙发|拍砖|轻拍[,。!~]|多担待"
    r"|凑够?字|字数(?:应该|不|够|刚|肯定)|够字数|\[(?:表情|图片|em[0-9]+)\]"
    r"|(?:正文|全文|帖子).{0,12}(?:补上|[再待前后]补|如下|附后|在下面|见附件|发你)"
    r"|收到请回|别(?:票|帖)我|对不住了?.{0,8}fy|匿名发|别署名"
)
_TALK_WORDS = """
    麻烦 辛苦 谢谢 多谢 拜托 在吗 在不 收到 稍等 等等 等下 好的 哈哈 嘿嘿 呵呵 嘻嘻 抱歉 不好意思 见谅
    见笑 献丑 关照 指教 指正 包涵 海涵 斧正 新人 新手 手生 下场 报到 报道 投票 马甲 风云 本轮 这轮 楼主
    楼下 楼上 冒泡 字数 出律 平仄 仓促 匆忙 赶出来 写得 写的 没写 凑合 凑数 将就 发完 就这些 以上
    还有一段 接上 这篇 拙作 晚安 错字 错别字 原创 首发 排版 交晚 来晚 来迟 对不住 得罪 祝好 ok qq
    附上 作业 你帮 帮我看 代发 占座 轻拍 手下留情 别杀我 帖
"""
# Two of these are.
_TALK = pattern(
    rf"{_REFEREE}|{any_of(_TALK_WORDS)}|~+|\^_?\^|:\)|[\U0001f300-\U0001faff]"
    r"|(?:各位|大家|诸位|诸君)(?!好像)(?:[早晚]上)?[好早]?|[你您]好"
)
_NARRATION = re.compile("(?<!其)[他她]|那[年天时]")
_DIALOGUE = re.compile(r"^[“「『\"]|[:,][“「『\"]")
_LONGEST_TALK = 60

_MARKS = r"[\W_]{0,12}"
_END_MARK = re.compile(
    rf"{_MARKS}(?:(?:全文|正文|本文|全篇)(?:完|终|结束)|(?:the )?end|fin|完结?|终|以上|未完待续){_MARKS}"
)
_COUNT = re.compile(
    r"(?:字符?数|(?:word|wps) ?(?:统计|显示))\D{0,8}[0-9]{2,5}|"
    r"(?:^|[\W共计约文])(?:[0-9]{2,5}|[一二三四五六七八九十百千零两]{3,8})"
    r" ?[余多个+]?汉?字(?:左右|整|以上)?(?!\w)"
)
_YEAR = r"(?:[0-9]{2,4}|[〇零○o一二三四五六七八九]{4})年|[甲乙丙丁戊己庚辛壬癸][子丑寅卯辰巳午未申酉戌亥]年?"
_DATE = (
    rf"(?:[0-9]{{4}}[./\-][0-9]{{1,2}}(?:[./\-][0-9]{{1,2}})?|(?:{_YEAR})(?:{NUMBER}月)?(?:{NUMBER}[日号])?"
    rf"|{NUMBER}月{NUMBER}[日号])[初仲暮孟深正腊]?[春夏秋冬月]?日?,? ?"
    r"(?:凌晨|深?夜|晚|晨|午后|灯下|[0-9:]{4,8})?"
)
_PLACE = r"(?:[写作记草改]|[初定]稿)?于[^,。]{1,12}"
_DATELINE = re.compile(
    rf"{_MARKS}(?:\w{{0,8}}?[写作记草]?于 ?)?{_DATE}[, ]{{0,2}}(?:{_PLACE}|[写作记]|[初定]稿)?{_MARKS}"
    rf"|{_MARKS}[写作记]于[^,。]{{1,12}}{_MARKS}|1?[0-9]\.[1-3]?[0-9]"
    rf"|{_DATE}[初廿]?(?:{NUMBER})?[, ]{{0,2}}\w{{0,6}}[写作记]于[^,。]{{1,12}}"
)
_FURNITURE = pattern(
    r"^\W{0,4}(?:从我的.{1,16}发送|sent from |获取 ?outlook)"
    r"|^\W{0,4}(?:发自|来自|发送自)[^,。]{0,12}"
    r"(?:邮箱|邮件|手机|客户端|phone|ipad|android|华为|小米)[^,。]{0,8}$"
    r"|^\W{0,2}[此本]帖子?(?:已经?|最后)[被由].{0,60}编辑|^\W{0,2}(?:https?://|www\.)\S+$|\|\|.{1,8}\|\|"
    r"|^(?:发件人|收件人|抄送|发送时间|from|sent) ?:|^\(?作者 ?:.*提交人"
    r"|^[^。]{0,60}(?:浏览页面|只看楼主|只看该作者|复制链接|使用道具|查看全部评分)"
    r"|^(?:(?:回复|转发|删除|举报|收藏|引用|[上下]一(?:帖|篇|页)|返回(?:目录|列表|首页))[ |]*){2,}$"
    r"|^\W{0,2}(?:版权(?:声明:|所有 )|原文链接:|来源:.*\[from:)"
    r"|^签名由.{1,16}定制$|^[本此]电?子?邮件.*(?:保密|机密)"
)
_PAGE_NUMBER = re.compile(r"(?:[第共] ?[0-9]{1,3} ?页[ ,/]*){1,2}|- ?[0-9]{1,3} ?-")
_CONTACT = re.compile(
    r"(?:(?:电子)?邮[箱件]|e-?mail|电话|手机|tel|qq|微信)号?码? ?: ?[!-~ ]{5,40}"
    r"|[a-z0-9_.\-]{1,40}@[a-z0-9.\-]{3,40}"
)
_EARLIER_MAIL = re.compile(r"^\W{2,30}(?:原始邮件|original message|回复的原邮件)|^在 ?[0-9]{4}.{0,80}写道:$")
_SIGN_OFF = re.compile(r"[敬拜谨]上|谨?[启识]|顿首|[留字记笔书撰作]|拜|留字|亲笔|绝笔|到此一游")
_WHEN_AND_WHERE = re.compile(rf"(?<=\w)[ ,]{{0,2}}(?:{_PLACE}| {_DATE}(?:{_PLACE})?)$")
_BRACKETED = re.compile(r"\([^()]*(?:\([^()]*\)[^()]*)?\)。?")
_SECTION = re.compile(
    rf"[(【\[]?(?:[其之第]? ?{NUMBER}[章节首]?|[ivx]{{1,4}}|[上中下][篇阕片]?"
    r"|又|楔子|引子)[)】\].、:]?"
)


def talk_weight(folded: str) -> int:
    """0 for no sign of talk, 1 for a word that a story might use too, and more for talk."""
    if han_count(folded) > _LONGEST_TALK or _DIALOGUE.search(folded):
        return 0
    most = 1 if _NARRATION.search(folded) else 2
    return most + 1 if _PLAINLY_TALK.search(folded) else min(len(set(_TALK.findall(folded))), most)


def is_divider(folded: str) -> bool:
    """A rule across the page. A line of dots may be a silence, and stays."""
    return bool(re.fullmatch(r"[-=_*~#+—─━═＊☆★◆◇※| ]{2,}|\||\W{2,}(?:我是|华丽的)*分[割隔界]线\W*", folded))


def is_end_mark(folded: str) -> bool:
    return bool(_END_MARK.fullmatch(folded)) and not re.fullmatch(r"[“「\"].*|[完终]结?[。!?…]+", folded)


def is_claimed_count(folded: str) -> bool:
    is_aside = (
        is_bracketed(folded)
        or not folded.endswith("。")
        or folded.startswith(("全文", "正文", "字数", "本文"))
    )
    return len(folded) <= 40 and is_aside and not _DIALOGUE.search(folded) and bool(_COUNT.search(folded))


def is_dateline(folded: str) -> bool:
    return len(folded) <= 40 and bool(_DATELINE.fullmatch(folded))


def is_furniture(folded: str) -> bool:
    return len(folded) <= 160 and bool(_FURNITURE.search(folded) or is_page_number(folded))


def is_page_number(folded: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(folded))


def is_contact(folded: str) -> bool:
    return bool(_CONTACT.fullmatch(folded))


def is_narration(folded: str) -> bool:
    return bool(_NARRATION.search(folded))


def is_dedication(folded: str) -> bool:
    return bool(re.fullmatch(r"[-—─]{2,4} ?(?:[给致赠记悼]|献给|写给|纪念|谨以)[^。!?]{1,20}", folded))


def is_earlier_mail(folded: str) -> bool:
    return bool(_EARLIER_MAIL.match(folded))


def is_bracketed(folded: str) -> bool:
    return len(folded) <= 200 and bool(_BRACKETED.fullmatch(folded))


def is_section_mark(folded: str) -> bool:
    return bool(_SECTION.fullmatch(folded)) or (label_of(folded) == "preface" and han_count(folded) <= 2)


def is_bow(folded: str) -> bool:
    return bool(re.search("^[^。!?]*[敬拜谨]上$|^(?:此致|敬礼|此致 ?敬礼|顺[祝颂].{2,4})!?$", folded))


def signature_in(folded: str) -> str:
    """What is left of a line without the dash before a name and the bow after it."""
    name = _WHEN_AND_WHERE.sub("", folded.strip("—-─~ ()。"))
    bow = next((m for i in range(1, len(name)) if (m := _SIGN_OFF.fullmatch(name, i))), None)
    return name[: bow.start()].strip(" ,") if bow else name
