"""Signs that a body is foreign or mere figures. They measure and show their evidence; the checks rule."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textkit.text.fold import fold_name
from textkit.text.han import HAN_RUN, han_count
from textkit.text.sentences import lines, sentences
from textkit.text.spans import Span

_EXAMPLES = 4


@dataclass(frozen=True)
class Sign:
    """`kind` is stable. `label` is for people and holds the figure; `spans` lie in the text measured."""

    kind: str
    label: str
    spans: tuple[Span, ...]
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Suspicion:
    """How strongly a text looks like one unwanted kind: `score` runs from 0, for no sign at all, to 1."""

    score: float
    signs: tuple[Sign, ...] = ()


def spans_of(matches: Iterable[re.Match[str]]) -> tuple[Span, ...]:
    return tuple(Span(*match.span()) for match in matches)


def word_sign(kind: str, what: str, text: str, spans: tuple[Span, ...]) -> Sign:
    examples = tuple(dict.fromkeys(span.of(text) for span in spans))[:_EXAMPLES]
    return Sign(kind, f"{what} {len(spans)} 处", spans, examples)


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(max((value - low) / (high - low), 0.0), 1.0)


# A story may be full of dates, times and ages, so these are matched only to be passed over.
_NUMBER = re.compile(
    r"(?P<when>[0-9]{4}[./\-][0-9]{1,2}[./\-][0-9]{1,2}|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
    r"|[0-9]{1,4} ?(?:年|月|日|号|岁|世纪|点(?![,。])|时|分钟|秒|楼)|(?<![^\n])[0-9]{1,2}[、.)](?![0-9]))"
    r"|(?<![a-z0-9])[0-9]+(?:[.,][0-9]+)*[%‰万亿]?"
    r"|百分之[零一二三四五六七八九十百点]+|[一二三四五六七八九十百千两点]{2,12}(?:万元|亿元|个百分点)"
)
_TERMS = re.compile(
    "同比|环比|增长率|增幅|降幅|增速|百分点|占比|比上年|较上年|较去年|比去年|总额|总量|总产值|合计|累计|总计|均值|人均|"
    "统计|报表|样本|指标|季度|年度|财年|上半年|下半年|报告期|营收|营业[额收]|销售[额收]|销量|净利|毛利|利润|成本|费用|"
    "预算|资产|负债|现金流|业绩|绩效|考核|完成率|达标|市场份额|工作[总计]|总结如下|汇报如下|本部门|我公司|我司|全年|"
    "贯彻|落实|进一步|下一步|圆满完成|存在的问题|各项工作|领导下|再接再厉|"
    "股票|股价|个股|大盘|沪指|深成指|创业板|板块|涨停|跌停|[涨跌]幅|开盘|收盘|成交[量额]|市盈率|市值|均线|k线|"
    "仓位|[加减建持清]仓|止[损盈]|支撑位|压力位|收益率|分红|基金|投资者|[买卖][入出]|kpi|gdp|macd"
)
_CELL_BREAK = re.compile(r"\t|\||,| +")
_SHORTEST = 100  # Rates are taken over at least this many characters, so that one figure proves nothing.


def figure_signs(body: str) -> Suspicion:
    """Figures and the words of reports each count for little alone, and for much together."""
    folded = fold_name(body)
    numbers = spans_of(match for match in _NUMBER.finditer(folded) if not match["when"])
    terms = spans_of(_TERMS.finditer(folded))
    all_lines = lines(folded)
    rows = tuple(span for span in all_lines if _is_row(span.of(folded)))
    size = max(han_count(body) + len(numbers), _SHORTEST)

    numeric = ramp(100 * len(numbers) / size, 0.5, 4)
    variety = ramp(len({span.of(folded) for span in terms}), 2, 7)
    jargon = ramp(100 * len(terms) / size, 0.4, 3) * variety
    tabular = ramp(sum(row.end - row.start for row in rows) / max(len(body), 1), 0.1, 0.6) * (len(rows) >= 3)
    digits = ramp(len(numbers) / size, 0.05, 0.2)
    score = max(tabular, digits, min(0.3 * numeric + 0.7 * jargon, 1.0))

    signs = []
    if numbers:
        signs.append(word_sign("numbers", "数据（不含日期、时刻）", body, numbers))
    if terms:
        signs.append(word_sign("report_words", "报表、总结或股市用语", body, terms))
    if len(rows) >= 3:
        signs.append(Sign("table", f"像表格的有 {len(rows)} 行，全文共 {len(all_lines)} 行", rows))
    return Suspicion(score, tuple(signs))


def _is_row(line: str) -> bool:
    cells = [cell for cell in _CELL_BREAK.split(line) if cell]
    figures = sum(bool(re.fullmatch(r"[+\-¥$]?[0-9][0-9.]*\S{0,2}", cell)) for cell in cells)
    return len(cells) >= 2 and figures >= len(cells) / 2 and "。" not in line


_KANA_CLASS = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d"
_HANGUL_CLASS = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7af"
_UNSPACED_CLASS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
_KANA = re.compile(f"[{_KANA_CLASS}]")
_HANGUL = re.compile(f"[{_HANGUL_CLASS}]+")
_UNSPACED = re.compile(f"[{_UNSPACED_CLASS}]+")
# Sought once the other scripts are blanked out: a class that lists them all is slow to compile.
_LETTER = r"[^\W\d_①-⓿]"
_WORD = re.compile(rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u0900-\u0dff]|['’](?={_LETTER}))*")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
# A Chinese word is about one and a half characters long; the other scripts are counted to match.
_HAN_A_WORD = 1.5
_UNSPACED_A_WORD = 4
# Japanese is at least a quarter kana, while Chinese may borrow a の.
_KANA_SHARE = 0.2


def foreign_signs(body: str) -> Suspicion:
    """The score is the share of words that are not Chinese. The kanji of a Japanese sentence are foreign."""
    text = _blanked(body, _ADDRESS)
    japanese = tuple(span for span in sentences(text) if _is_japanese(span.of(text)))
    kanji = sum(han_count(span.of(text)) for span in japanese)
    kana = sum(len(_KANA.findall(span.of(text))) for span in japanese)
    hangul, unspaced = (spans_of(script.finditer(text)) for script in (_HANGUL, _UNSPACED))
    words = spans_of(_WORD.finditer(_blanked(text, HAN_RUN, _KANA, _HANGUL, _UNSPACED)))
    scripts = (
        ("letters", "英文等字母文字", len(words) + _size(unspaced) / _UNSPACED_A_WORD, words + unspaced),
        ("japanese", "日文", (kanji + kana / 2) / _HAN_A_WORD, japanese),
        ("korean", "韩文", _size(hangul) / 2, hangul),
    )
    foreign = sum(amount for _, _, amount, _ in scripts)
    total = foreign + (han_count(text) - kanji) / _HAN_A_WORD
    signs = tuple(
        Sign(kind, f"{name}约占 {amount / total:.0%}（按词计）", tuple(sorted(spans)))
        for kind, name, amount, spans in scripts
        if amount
    )
    return Suspicion(foreign / total if total else 0.0, signs)


def _blanked(text: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns:
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    return text


def _is_japanese(sentence: str) -> bool:
    kana = len(_KANA.findall(sentence))
    return kana >= 2 and kana >= _KANA_SHARE * (kana + han_count(sentence))


def _size(spans: tuple[Span, ...]) -> int:
    return sum(span.end - span.start for span in spans)
