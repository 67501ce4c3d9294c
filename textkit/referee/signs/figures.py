"""How far a body is a report of figures: a table, statistics, an annual summary or stock talk."""

import re

from textkit.referee.signs.reading import Reading, Sign, ramp, spans_of, word_sign
from textkit.text.fold import fold_name
from textkit.text.han import han_count
from textkit.text.sentences import lines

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


def figure_signs(body: str) -> Reading:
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
    return Reading(score, tuple(signs))


def _is_row(line: str) -> bool:
    cells = [cell for cell in _CELL_BREAK.split(line) if cell]
    figures = sum(bool(re.fullmatch(r"[+\-¥$]?[0-9][0-9.]*\S{0,2}", cell)) for cell in cells)
    return len(cells) >= 2 and figures >= len(cells) / 2 and "。" not in line
