"""A back-test for the terminal and as a table."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table

from textkit.report.style.words import percent
from textkit.report.table import csv_bytes
from textkit.report.terminal import indented, literal
from textkit.style.backtest import Backtest, Band, Rate
from textkit.style.past_games import Correction

_MISSES_SHOWN = 5
_ENOUGH_IN_A_BAND = 10
_COLUMNS = ("作者", "第几篇", "开头", "字数", "猜的是", "概率", "作者的名次", "在九成名单里", "名单人数")


def _rate(rate: Rate) -> str:
    return f"{rate.share:.0%}（{rate.hits}/{rate.trials}，95% 区间 {rate.low:.0%}～{rate.high:.0%}）"


def _reading(band: Band) -> str:
    # A claim is compared as it is shown, or 99.9% would be too modest for a band without a miss.
    claimed = round(band.claimed, 2)
    if claimed > band.right.high:
        return "说大了"
    if claimed < band.right.low:
        return "说小了"
    return "相符" if band.right.trials >= _ENOUGH_IN_A_BAND else "篇数太少"


def _calibration(result: Backtest) -> Table:
    table = Table("给出的概率", "平均", "实际猜中", "对照", box=box.SQUARE)
    for band in result.bands:
        table.add_row(
            f"{band.low:.0%}～{band.high:.0%}", f"{band.claimed:.0%}", _rate(band.right), _reading(band)
        )
    return table


def _misses(result: Backtest) -> Iterator[RenderableType]:
    misses = sorted(
        (trial for trial in result.trials if trial.rank > 1), key=lambda trial: -trial.probability
    )
    if misses:
        yield literal("\n错得最有把握的几篇", "bold")
    for trial in misses[:_MISSES_SHOWN]:
        guess = f"猜成{trial.guess}（{percent(trial.probability)}），作者排第 {trial.rank}"
        yield indented(f"{trial.writer}的“{trial.opening}…”：{guess}")


def _correction(found: Correction | None) -> Iterator[RenderableType]:
    if found:
        yield literal("\n校正", "bold")
        yield indented(found.summary)
        if found.recalibration:
            yield indented("已存入文库：以后对照这个文库猜作者，都用校正过的概率。")


def terminal(result: Backtest) -> RenderableType:
    return Group(
        literal(f"回测：{result.players} 位玩家，{len(result.trials)} 篇帖子", "bold"),
        indented(f"一猜就中　{_rate(result.first)}；瞎猜是 {result.chance:.0%}"),
        indented(f"在前三名　{_rate(result.first_three)}"),
        indented(f"在九成名单里　{_rate(result.shortlisted)}；名单平均 {result.mean_shortlist:.1f} 人"),
        literal(
            f"\n概率准不准：给出的和实际的平均相差 {100 * result.calibration_error:.1f} 个百分点", "bold"
        ),
        indented(
            f"只有这么多篇时，即使概率全对，偶然也会相差约 {100 * result.calibration_noise:.1f} 个百分点"
        ),
        _calibration(result),
        *_misses(result),
        *_correction(result.correction),
        "",
        *(literal(notice.message, "yellow") for notice in result.notices),
    )


def csv(result: Backtest) -> bytes:
    rows = [
        (
            *(trial.writer, trial.number, trial.opening, trial.han, trial.guess, round(trial.probability, 4)),
            *(trial.rank, "是" if trial.shortlisted else "否", trial.shortlist),
        )
        for trial in result.trials
    ]
    return csv_bytes(_COLUMNS, [dict(zip(_COLUMNS, row, strict=True)) for row in rows])
