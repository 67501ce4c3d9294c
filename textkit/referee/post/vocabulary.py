"""The words of a header. Every pattern reads text that has been through `fold_name`."""

import re

from textkit.referee.rules.kinds import CHECK_IN, IDENTIFY, IOU, KILL, RESCUE, SPELLINGS


def pattern(source: str) -> re.Pattern[str]:
    """帖 in `source` stands for both spellings, so it must not be put in a character class."""
    return re.compile(source.replace("帖", "[帖贴]"))


def any_of(words: str, between: str = "") -> str:
    """Longest first. `between` may stand between the characters of a word, as in a padded label."""
    ordered = sorted(words.split(), key=len, reverse=True)
    return f"(?:{'|'.join(between.join(word) for word in ordered)})"


def label(words: str) -> str:
    """A field's name, closed by a colon or a bracket."""
    return any_of(words, " {0,2}") + r" {0,4}(?:[:︰∶=/\t◆◇★☆■●]|[】\]〕〗] ?:?)"


NUMBER = r"[0-9一二三四五六七八九十两壹贰叁肆伍陆柒捌玖拾]{1,3}"
_DIGITS = dict(zip("一二三四五六七八九两壹贰叁肆伍陆柒捌玖拾", "1234567892123456789十", strict=True))
_DIGITS |= dict(zip("①②③④⑤⑥⑦⑧⑨ⅰⅱⅲⅳⅴⅵⅶⅷⅸ", "123456789" * 2, strict=True))
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")

HINT = pattern("帖|[杀刺救轮题]|代号|报个?[到道]|签到|白条|指认|反攻|还魂|目标|正文|作者|勺|哨|fy|[改换]")
GAP = re.compile(r"[\W_丨]")
NAME_CHARACTER = r"[\w·•.'\-]"
BEFORE_NAME = re.compile(r"(?:\[[^\W\d]\](?=\w))?[\s:/→>\-—=@【\[(「『“\"'<〔]*")
NAME_LEAD = pattern(
    r"被[^,。]{1,16}?(?:帖杀|帖|杀|票)(?:出局)?的|[0-9]{1,2}(?:号|\.)(?=[^\W0-9a-z])|"
    + any_of("的是 是 为 给 向 一下 玩家 对象 目标 马甲 的人 游侠 原来的 投我票的 票我的")
)
NAME_JOINER = re.compile(r" ?(?:[、,/&+和与及跟]|以及|还有) ?| ")
NAME_TAIL = re.compile(r"[吧了啦呀啊哦的]?$")

KIND = pattern(any_of(" ".join(set(SPELLINGS) - {IOU})) + r"|[杀刺剑] {1,2}帖(?!杀)|报 [到道] 帖")
# Everyday words, which name a kind only where they stand alone.
BARE_KINDS = {"白条": IOU, "指认还魂": IDENTIFY, "仙草": RESCUE}
BARE_KINDS |= dict.fromkeys(("报到", "报道", "报个到", "报个道", "签到帖", "签到贴"), CHECK_IN)
BARE_KIND = re.compile(any_of(" ".join(BARE_KINDS)))
ROUND = re.compile(
    rf"第 ?({NUMBER}|[①-⑨ⅰ-ⅸ]|{any_of(' '.join(_ROMAN))}) ?"
    rf"(?:轮|回合|[夜晚](?=\W{{0,3}}(?:[杀刺剑][帖贴手客侠]|代号)))"
    rf"|{label('轮次 轮数 回合')} ?第? ?({NUMBER}) ?轮?"
    rf"|({NUMBER}) ?轮(?![^\W杀刺剑孤非参补帖贴的豪仙指医])"
    r"|(?<![a-z])(?:round ?|r)([0-9]{1,2})(?![0-9a-z])|首轮"
)

KIND_OF_ROLE = {
    "杀手": KILL,
    "刺客": "刺帖",
    "剑侠": "剑帖",
    "联合杀": KILL,
    "独刺": "刺帖",
    "孤杀": "孤杀帖",
    "杀头": "杀头帖",
    "孤侠": IDENTIFY,
    "豪杰": "豪杰帖",
    "幸运草": RESCUE,
    "白草": RESCUE,
    "黑草": RESCUE,
    "医生": "医帖",
    "凤凰": "凤凰帖",
    "猎手": "猎手帖",
    "猎人": "猎手帖",
    "工兵": "工兵帖",
    "墙头草": "墙头草帖",
}
ROLE = re.compile(any_of(" ".join(KIND_OF_ROLE)))
KILLER_ROLES = ("杀手", "刺客", "剑侠", "孤杀", "孤侠")

_CHANGED = any_of("改为 改成 换成 换为 更正为 应为 应该是 改 换")
CODENAME_LABEL = pattern(rf"(?:{label('代号 代号名 codename')}|代号(?:{_CHANGED}|是|为|叫)?)")
WRITER_LABEL = pattern(
    label("作者 出帖人 出帖者 出帖 发帖人 交帖人 提交人 执笔 署名 落款 撰文 报到人 报道人 马甲 玩家 id")
    + r"|文 ?[/|:]|by[ :]"
)
TITLE_LABEL = pattern(
    label("题目 标题 题名 篇名 文题 帖名 诗题 作品 作品名 文章名 题 title")
    + f"|(?:题目|标题)(?:{_CHANGED}|是|叫|为| ?(?=《))"
    + "|(?:^(?:题目|标题) |(?<=fy,)(?:题目|标题))(?=[^,。]{1,20}$)"
)
QUOTED_TITLE = re.compile(r"《((?:[^《》]|《[^《》]{1,30}》){1,60})》|〈([^〈〉]{1,40})〉|<<([^<>]{1,40})>>")
BODY_LABEL = re.compile(label("正文 内容 正文如下 全文如下 以下是正文 以下正文 以下为正文"))
OTHER_LABEL = pattern(label("类型 类别 帖型 帖类 帖种 种类 帖子类型 帖子种类 身份 角色"))
SPARE_FIELD = pattern(
    label("体裁 文体 字数 用韵 韵部 交帖时间 提交时间 发帖时间 阵营 背景音乐 配乐")
    + r" ?[^\s,;|)】\]]{1,20}(?: [0-9:]{4,8})?"
    r"|(?:全文|正文)?[共约计]{0,2}[0-9]{2,5}余?字"
    rf"|(?<=帖)之{NUMBER}(?!\w)|第?{NUMBER}届(?=报[到道])"
)

# Verbs and labels that lead to a name. After a sure one, any short word is taken for the name.
_VICTIMS = (
    "被杀者 被杀人 被杀玩家 被杀 被帖者 被帖人 被帖玩家 被帖 被帖杀者 被刺者 接帖人 接帖者 接帖 受帖人 收帖人"
)
_OBJECTS = any_of("帖杀 刺杀 杀帖 击杀 出帖 帖 杀") + any_of("对象 目标 人选 玩家")
SURE_KILL = pattern(
    rf"(?:{_OBJECTS}|{any_of(_VICTIMS, ' {0,2}')})(?:名字|马甲)?(?: {{0,4}}[:︰∶=】\]]|{_CHANGED}|[是为 ])"
    rf"|{_OBJECTS}|被(?:杀|帖)者|[改换]?帖 ?杀[】\]]?|改帖|目标{_CHANGED}"
    # An archive adds to the title who was struck, and whether the post is entered for the prize.
    r"|(?<=\()(?:杀|帖)(?=\w{2,7}[, ]不?参)"
)
LIKELY_KILL = pattern(label("目标 对象 死者 受害者 受害人 猎物 杀 刺 帖 带走 target") + "|目标")
KILL_VERB = pattern(
    any_of("刺杀 剑杀 击杀 猎杀 暗杀 点杀 杀死 杀掉 干掉 带走 杀 刺 帖 挖 送 斩 剑指 剑挑 送给 赐死")
    + r"|→|-{1,2}>|=>|取(?=\w{2,12}性命)"
)
# Without a suffix or a roster, only these show that the next word is a player.
PLAIN_VERB = pattern("[刺剑击猎暗点]?杀[死掉]?|干掉|带走|[刺救]|帖|→|-{1,2}>|=>|目标")
SPOKEN_VERB = re.compile("[刀砍斩灭秒]|受死|接招|命来|死定")
INTRODUCTION = re.compile("我是|我叫|我乃|这里是|本人|在下")
CHANGE_VERB = re.compile(f"{_CHANGED}|还是|那就")
SURE_RESCUE = re.compile(
    label("还魂 救 被救者 被救人 救治 医治 复活 还魂者 被还魂者 被还魂人")
    + "|(?:还魂|救治?|救人|医治|复活)(?:对象|目标|玩家)"
)
RESCUE_VERB = re.compile(any_of("救 救回 救活 救下 救治 解救 自救 医治 医 还魂 复活"))
ACCUSE = pattern("被?" + any_of("指认 反攻") + "(?:对象|目标|人|者)?")
DENIAL = pattern(
    r"(?:不是|不要|[不别]再?|没有?|原定|原来|原先|本来|取消|撤回|[上下]一?轮我?们?(?:没|再|打算|准备)?)"
    r"[是要想]?(?:(?:帖杀|帖|杀|刺|救)成?)?"
)
NOT_A_NAME = re.compile("[写打弄搞说填]错|^(?:不变|待定|未定|同上)$|...的$")
CORRECTION = re.compile("改(?!了?[一几两]?[个处]?(?:错别?字|标点))|换|更正|错了|应为|为准|还是|那就")
# After a name: what was done to its owner, or by its owner.
STRUCK = pattern(
    r" ?,? ?(?:请?[接收]帖|被[^,。]{0,8}?(?:帖杀|刺杀|帖|杀)"
    r"|受死|[纳拿]命来|[^,。]{0,6}取你性命)"
)
SAVED = re.compile(" ?(?:还魂|复活)")
WROTE = re.compile(" ?(?:所[出写作为发]|之手|[出写]的)")

# Words that a header may have besides its fields. The everyday ones may also make up a title, as 我来了 does.
_EVERYDAY = (
    "我 我是 本人 在下 这是 这里是 本 此 的 之 由 出 交 发 来 前来 特来 特此 "
    "了 啦 咯 吧 要 请 被 把 为 是 叫 先 "
    "奉命 今晚 今夜 今天 想 决定 选择 在此 性命 乃 一 游戏 新人 上路 出局 复活 还魂"
)
_JARGON = (
    "补 补交 重发 本轮 这轮 一张 一篇 张 帖 帖子 如下 正文 "
    "风云 原创 首发 参 参评帖 参评 接帖 所出 敬上 敬赠 奉上 呈上 "
    "代发 代帖 踩点 自救 帖杀 杀了 所杀 re fw fwd 回复 转发"
)
FILLER = pattern(any_of(f"{_EVERYDAY} {_JARGON}"))
JARGON = pattern(any_of(_JARGON))


def round_number(match: re.Match[str]) -> int | None:
    written = next((group for group in match.groups() if group), "1")
    if written in _ROMAN:
        return _ROMAN.index(written) + 1
    tens, ten, units = "".join(_DIGITS.get(digit, digit) for digit in written).partition("十")
    if "十" in units:
        return None
    return (10 * int(tens or 1) + int(units or 0) if ten else int(tens)) or None
