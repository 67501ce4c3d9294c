"""Choices between ways of writing one thing, which depend on the writer and hardly on the subject."""

import re
from dataclasses import dataclass

import numpy as np

from textkit.style.features.views import Ints, View
from textkit.text.han import HAN_CLASS


@dataclass(frozen=True)
class Choice:
    """`pattern` has one group for each of `options`, which are their labels.

    A match begins with one of `initials`.
    """

    kind: str
    pattern: re.Pattern[str]
    options: tuple[str, ...]
    initials: str


def _choice(kind: str, options: dict[str, str], initials: str, around: str = "{}") -> Choice:
    alternatives = "|".join(f"({pattern})" for pattern in options.values())
    pattern = f"(?=[{re.escape(initials)}])" + around.replace("{}", f"(?:{alternatives})")
    return Choice(kind, re.compile(pattern), tuple(options), initials)


def _spelling(kind: str, label: str, characters: str, around: str) -> Choice:
    return _choice(kind, {label.format(character): character for character in characters}, characters, around)


# Where these letters are part of other words, or mean something else.
_GUARDED = {
    "十分": r"(?<![点时钟\d零一二三四五六七八九几数])十分(?![钟之])",
    "就算": "(?<![也那这])就算(?![了是])",
    "不过": "(?<![只也信想敌斗打说拗瞒躲逃抵比再忙顾转透喘回])不过(?![来去瘾])",
    "马上": "(?<![在骑从])马上",
    "相当": "相当(?!于)",
    "要是": "(?<![主只重需])要是",
    "可是": "(?<![这那我你他她])可是",
    "于是": "(?<![由对关等至终])于是",
    "不管": "不管(?![用了])",
    "有点": "有点(?![头燃])",
    "如同": "(?<![假比例不])如同",
    "什么": "(?<!为)什么",
    "啥": "(?<!为)啥",
    "的确": "的确(?![定认切立保])",
    "便是": "(?<![即方随顺])便是",
    "接着": "(?<![连链迎])接着",
}


def _synonyms(words: str) -> Choice:
    options = words.split()
    patterns = {f"在“{'／'.join(options)}”里选用“{word}”": _GUARDED.get(word, word) for word in options}
    return _choice("wording", patterns, "".join(word[0] for word in options))


_ADVERBS = (
    "慢慢|轻轻|静静|悄悄|渐渐|默默|缓缓|紧紧|深深|狠狠|偷偷|呆呆|远远|好好|不停|不断|不住|认真|仔细|小心|飞快|迅速"
    "|高兴|兴奋|努力|用力|拼命|大声|随意|不禁|自觉|轻易|清楚|愉快|开心|疯狂|激动|突然|忽然|使劲|耐心|犹豫"
)
_VERBS = "变显跑走说写做吃睡笑哭过长弄搞打吓气累冻听看玩活忙急来想唱穿"
_NOUNS = "人事时样话脸心声表神态日眼目"
_NOT_A_NOUN = "(?<![睡感知错直幻视听嗅触味发察自警日笔标传游惦书忘登杂价数产颜拂破宿校邻农难易].)"
_DEGREE = "很|太|真|好|不|那么|这么|更|越|十分|非常|特别|有些|有点|厉害|要命|像|挺|比|如此"
_HAN = f"[{HAN_CLASS}]"

WORD_CHOICES = (
    _spelling(
        "de", "状语后面写“{}”（如“慢慢地走”）", "地的得", f"(?<={_ADVERBS}){{}}(?={_HAN})(?![{_NOUNS}])"
    ),
    _spelling("de", "补语前面写“{}”（如“跑得很快”）", "得的地", f"(?<=[{_VERBS}]){{}}(?={_DEGREE})"),
    _spelling("de", "“觉得、记得”的“得”写作“{}”", "得的", _NOT_A_NOUN + "(?<=[觉记懂舍值晓]){}"),
    _spelling(
        "spelling",
        "“好像、像是”的“像”写作“{}”",
        "像象",
        "(?:(?<=[好就不很真倒也更活都又还正，])(?!.[征棋牙])|(?<![想印现对形抽气景迹大图雕画肖偶头影录塑])(?=.[是一个这那])){}",
    ),
    _spelling("spelling", "“想象”的“象”写作“{}”", "象像", "(?<=想){}"),
    _spelling(
        "spelling", "“哪怕、哪知”的“哪”写作“{}”", "哪那", "{}(?=怕|知|能|有[^个一些]|里[^，。\n]{0,8}[？?])"
    ),
    _spelling(
        "spelling", "“再也、再次”的“再”写作“{}”", "再在", "(?<![现存实自正]){}(?=也[不没无]|次|见[，。！])"
    ),
    _spelling("spelling", "“当作、叫作”的“作”写作“{}”", "作做", "(?:(?<=[当叫看称装化])|(?=.[出为])){}"),
    _spelling("spelling", "“其他”的“他”写作“{}”", "他它", "(?<=其){}"),
    _spelling("spelling", "“唯一”的“唯”写作“{}”", "唯惟", "{}(?=[一有独恐])"),
    _spelling("spelling", "“什么”的“什”写作“{}”", "什甚", "{}(?=么)"),
    _spelling("spelling", "“身份、部分”里写“{}”", "分份", "(?<=[身部成过]){}"),
    _spelling("spelling", "“待在、待着”的“待”写作“{}”", "待呆", "(?<![等期对招发]){}(?=在|着|了|会)"),
    _spelling("spelling", "句末的“吧”写作“{}”", "吧罢", "(?<![也作酒网]){}(?=[，。！？,.!?])"),
    _spelling("spelling", "“已经”的“已”写作“{}”", "已己以", "{}(?=经[^常过历济验营理])"),
    _spelling("spelling", "“即使”的“即”写作“{}”", "即既", "{}(?=使|便)"),
    *map(
        _synonyms,
        (
            "但是 可是 不过 然而",
            "突然 忽然 猛然 蓦然",
            "好像 仿佛 似乎 犹如 宛如 如同",
            "如果 要是 假如 倘若 若是",
            "所以 因此 于是 因而",
            "因为 由于",
            "虽然 尽管 虽说",
            "也许 或许 大概 兴许",
            "立刻 马上 立即 顿时",
            "非常 十分 特别 相当 极其",
            "常常 经常 时常 往往",
            "很多 许多 不少 好多",
            "有点 有些",
            "即使 即便 就算 哪怕",
            "无论 不管 不论",
            "仍然 依然 依旧 仍旧",
            "竟然 居然",
            "而且 并且",
            "这里 这儿",
            "那里 那儿",
            "之后 以后",
            "之前 以前",
            "看见 看到",
            "渐渐 逐渐 慢慢",
            "觉得 感到 感觉",
            "到底 究竟",
            "只好 只得 只能",
            "其实 事实上 实际上",
            "为什么 为何 为啥",
            "不只 不仅 不但",
            "什么 啥",
            "怎么 咋 如何",
            "或者 或是 抑或",
            "应该 应当",
            "可以 能够",
            "比如 例如 譬如",
            "现在 如今 目前 眼下",
            "最后 最终 终于",
            "确实 的确",
            "一直 始终",
            "就是 便是",
            "刚才 刚刚 方才",
            "几乎 差不多",
            "根本 压根",
            "赶紧 连忙 急忙 赶快 赶忙",
            "然后 接着 随后 随即",
            "另外 此外",
            "肯定 必然 必定",
            "这么 这样 如此",
            "至少 起码",
            "本来 原本",
            "尤其 特别是",
            "以及 还有",
            "只是 仅仅 只不过",
            "不是 并非",
            "无法 没法 没办法",
            "之类 等等 什么的",
        ),
    ),
)


def _forms(name: str, initials: str, options: dict[str, str], around: str = "{}") -> Choice:
    labelled = {f"{name}{label}": pattern for label, pattern in options.items()}
    return _choice("mark_form", labelled, initials, around)


_AFTER_HAN = f"(?<={_HAN}){{}}"
FORM_CHOICES = (
    _forms(
        "省略号打成",
        "…。.·、",
        {
            "“……”": "…{2,}",
            "半个“…”": "…",
            "句号“。。。”": "。{2,}",
            "一长串点“......”": r"\.{5,}",
            "几个点“...”": r"\.{2,4}",
            "间隔号或顿号“···”": "[·、]{3,}",
        },
    ),
    _forms(
        "引号用", '“「"＂', {"弯引号“”": "“", "直角引号「」": "「", '直引号""': '["＂](?=[^"＂\n]*["＂])'}
    ),
    _forms("逗号用", "，, ", {"全角“，”": "，", "半角“,”": ",", "空格代替": f" (?={_HAN})"}, _AFTER_HAN),
    _forms("句号用", "。.．", {"全角“。”": "。(?!。)", "半角“.”": r"[.．](?![.．A-Za-z0-9])"}, _AFTER_HAN),
    _forms("问号、叹号用", "？！?!", {"全角": "[？！]", "半角": "[?!]"}, _AFTER_HAN),
    _forms("破折号打成", "—-－", {"“——”": "—{2,}", "半个“—”": "—", "连字符“--”": "[-－]{2,}"}, _AFTER_HAN),
    _forms("括号用", "（(", {"全角“（）”": "（", "半角“()”": r"\("}),
    _forms("冒号用", "：:", {"全角“：”": "：", "半角“:”": ":"}, _AFTER_HAN),
    _forms(
        "问号、叹号", "？！?!", {"只打一个": "[？！?!](?![？！?!])", "连着打": "[？！?!]{2,}"}, _AFTER_HAN
    ),
    _forms("句号放在引号", "。”」", {"里面": "。[”」]", "外面": "[”」]。"}, _AFTER_HAN),
    _forms("引语前用", "：:，,", {"冒号": '[：:](?=[“「"])', "逗号": '[，,](?=[“「"])'}, _AFTER_HAN),
    _forms("段末", "。\n", {"打句号": r"。(?=\n)", "不打标点": r"\n"}, _AFTER_HAN),
    _forms("省略号后面", "…", {"不加标点": "…+(?![…。，！？])", "再加标点": "…+[。，！？]"}, _AFTER_HAN),
    _forms(
        "小的数目写成",
        "两三四五六七八九23456789",
        {"汉字（三个）": "[两三四五六七八九]", "数字（3个）": "[2-9]"},
        r"(?<![\d.十百第]){}(?=[个次天年种条位名只张件])",
    ),
)


class Habits:
    """A group of choices, with all their options in one row."""

    def __init__(self, choices: tuple[Choice, ...], view: View) -> None:
        self.view = view
        self.options = [(choice, n) for choice in choices for n in range(len(choice.options))]
        self._by_initial: dict[str, list[tuple[int, re.Pattern[str]]]] = {}
        for choice in choices:
            for initial in set(choice.initials):
                first = self.options.index((choice, 0))
                self._by_initial.setdefault(initial, []).append((first, choice.pattern))
        self._initials = re.compile(f"[{re.escape(''.join(sorted(self._by_initial)))}]")

    def occurrences(self, text: str) -> Ints:
        """Three rows: options, starts and ends. One pass is several times quicker than one a choice."""
        taken, ends = [], dict[int, int]()
        for initial in self._initials.finditer(text):
            at = initial.start()
            for first, pattern in self._by_initial[initial[0]]:
                if (match := pattern.match(text, at)) and match.lastindex and at >= ends.get(first, 0):
                    taken.append((first + match.lastindex - 1, at, match.end()))
                    ends[first] = match.end()
        return np.array(taken, np.int64).reshape(-1, 3).T


WORDING, FORMS = Habits(WORD_CHOICES, View.WORDING), Habits(FORM_CHOICES, View.FORM)
