"""Choices between ways of writing one thing, which depend on the writer and hardly on the subject."""

import re
from dataclasses import dataclass

import numpy as np

from textkit.style.features.views import Floats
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
)

_STEADINESS = 1.5
_MOST_TELLING = 2.0


class Habits:
    """How likely a writer's options make a post's, against the crowd's: a Dirichlet model a choice."""

    def __init__(self, choices: tuple[Choice, ...]) -> None:
        self.options = [(choice, n) for choice in choices for n in range(len(choice.options))]
        self._by_initial: dict[str, list[tuple[int, re.Pattern[str]]]] = {}
        for choice in choices:
            for initial in set(choice.initials):
                first = self.options.index((choice, 0))
                self._by_initial.setdefault(initial, []).append((first, choice.pattern))
        self._initials = re.compile(f"[{re.escape(''.join(sorted(self._by_initial)))}]")
        owners = np.repeat(np.arange(len(choices)), [len(choice.options) for choice in choices])
        self._rivals = (owners[:, None] == owners).astype(np.float32)

    def counts(self, text: str) -> Floats:
        """In one pass over the text, which is several times quicker than one for each choice."""
        taken, ends = [], dict[int, int]()
        for initial in self._initials.finditer(text):
            at = initial.start()
            for first, pattern in self._by_initial[initial[0]]:
                if (match := pattern.match(text, at)) and match.lastindex and at >= ends.get(first, 0):
                    taken.append(first + match.lastindex - 1)
                    ends[first] = match.end()
        return np.bincount(np.array(taken, np.intp), minlength=len(self.options)).astype(np.float32)

    def votes(self, counts: Floats) -> Floats:
        """A habit shown ten times is not ten habits."""
        totals = counts @ self._rivals
        return np.asarray(counts * np.log2(1 + totals) / np.maximum(totals, 1), np.float32)

    def crowd(self, counts: Floats) -> Floats:
        """Each option's share of its choice, from a row of counts for each writer."""
        votes = self.votes(counts).sum(axis=0) + 0.5
        return np.asarray(votes / (votes @ self._rivals), np.float32)

    def leanings(self, counts: Floats, crowd: Floats) -> Floats:
        """For each writer and option, the log of how much likelier they take it than the crowd does."""
        votes = self.votes(counts)
        shares = (votes + _STEADINESS * crowd) / (votes @ self._rivals + _STEADINESS)
        return np.asarray(np.clip(np.log(shares / crowd), -_MOST_TELLING, _MOST_TELLING), np.float32)


WORDING, FORMS = Habits(WORD_CHOICES), Habits(FORM_CHOICES)
