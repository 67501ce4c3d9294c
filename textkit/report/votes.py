"""A vote count as terminal text, forum text or HTML. All three are made of the same sentences."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from textkit.referee.votes.results import Fate, FloorRuling, FloorStatus, Standing, Tally
from textkit.report import html
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.marks import STATUS_MARKS
from textkit.report.terminal import STATUS_STYLES, indented, literal

FLOOR_LABELS: dict[FloorStatus, str] = {
    "counted": "有效",
    "tie_only": "半票",
    "replaced": "已改",
    "void": "废票",
    "late": "过秒",
    "not_player": "不计",
    "no_vote": "无票",
}
FATE_LABELS: dict[Fate, str] = {"out": "出局", "overtime": "加时", "undecided": "待定", "stays": ""}
_LOOKS: dict[FloorStatus, str] = {"counted": "pass", "tie_only": "pass", "void": "fail", "late": "fail"}


def terms_line(tally: Tally) -> str:
    kind = "加时，" if tally.is_overtime else ""
    last = tally.last_valid_second
    until = f"，算到 {last.month} 月 {last.day} 日 {last:%H:%M:%S}" if last else ""
    return f"{kind}票 {tally.votes_each} 出 {tally.seats}{until}（{tally.rules_title}）"


def voters_of(row: Standing) -> str:
    halves = f"（半票：{'、'.join(row.struck_voters)}）" if row.struck_voters else ""
    return "、".join(row.voters) + halves


def place_of(ruling: FloorRuling) -> str:
    return "托票" if ruling.number is None else f"{ruling.number} 楼"


def look_of(ruling: FloorRuling) -> str:
    """The status whose mark and colour it takes."""
    return _LOOKS.get(ruling.status, "not_checked")


def to_review(tally: Tally) -> list[str]:
    flagged = [ruling for ruling in (*tally.proxies, *tally.floors) if ruling.flagged]
    places = f"标了问号的 {len(flagged)} 处：{'、'.join(map(place_of, flagged))}。"
    return [*tally.doubts, *([places] if flagged else [])]


def _standing_line(row: Standing) -> str:
    fate = FATE_LABELS[row.fate] and f"【{FATE_LABELS[row.fate]}】"
    return f"{row.alias} {row.votes} 票{fate}　{voters_of(row)}".rstrip()


def _floor_line(ruling: FloorRuling) -> str:
    names = f"：{'、'.join(ruling.counts_for)}" if ruling.counts_for else ""
    reason = f"　{ruling.reason}" if ruling.reason else ""
    time = f" {ruling.time:%H:%M:%S}" if ruling.time and ruling.status == "late" else ""
    return f"{place_of(ruling)} {ruling.voter}{time}　{FLOOR_LABELS[ruling.status]}{names}{reason}"


def _marked(ruling: FloorRuling) -> Text:
    look = "review" if ruling.flagged else look_of(ruling)
    mark = literal(f"{STATUS_MARKS[look]} ", STATUS_STYLES[look])
    return Text.assemble(mark, literal(_floor_line(ruling), "dim" if look == "not_checked" else ""))


def _section(title: str, lines: list[Text], style: str = "bold") -> Iterator[RenderableType]:
    if lines:
        yield literal(f"\n{title}", style)
        yield from map(indented, lines)


def render_tally(tally: Tally, *, brief: bool = False) -> RenderableType:
    """`brief` keeps to the floors that did not simply count."""
    rulings = [*tally.proxies, *tally.floors]
    if brief:
        rulings = [r for r in rulings if r.flagged or r.status in ("void", "late", "replaced", "tie_only")]
    standings = [
        literal(_standing_line(row), "" if row.fate == "stays" else "bold") for row in tally.standings
    ]
    review = [] if brief else to_review(tally)
    return Group(
        literal(tally.summary, "bold"),
        literal(terms_line(tally), "dim"),
        *_section("票数", standings),
        *_section("平票", [literal(step.message) for step in tally.tie_steps]),
        *_section("值得一看的楼层" if brief else "各楼", [_marked(ruling) for ruling in rulings]),
        *_section("请裁判过目", [literal(line) for line in review], STATUS_STYLES["review"]),
        *(literal(f"注：{note}", "dim") for note in tally.notes),
    )


def forum_text(tally: Tally, markup: Markup = "plain") -> str:
    """The result, who voted for whom, and every floor that needs explaining."""

    def section(title: str, lines: list[str]) -> list[str]:
        return (
            ["", styled(title, markup, bold=True), *(styled(line, markup) for line in lines)] if lines else []
        )

    explained = [r for r in tally.floors if r.flagged or r.status in ("void", "late", "replaced")]
    return "\n".join(
        [
            styled(f"【计票】{terms_line(tally)}", markup, bold=True),
            styled(tally.summary, markup, bold=True, colour=STATUS_COLOURS["fail"]),
            *section("票数", [_standing_line(row) for row in tally.standings]),
            *section("平票", [step.message for step in tally.tie_steps]),
            *section("说明", [*map(_floor_line, (*tally.proxies, *explained)), *tally.doubts]),
        ]
    )


def _values(tally: Tally) -> dict[str, object]:
    return {
        "tally": tally,
        "terms": terms_line(tally),
        "review": to_review(tally),
        "standings": [(row, FATE_LABELS[row.fate], voters_of(row)) for row in tally.standings],
        "floors": [
            (ruling, place_of(ruling), FLOOR_LABELS[ruling.status], look_of(ruling))
            for ruling in (*tally.proxies, *tally.floors)
        ],
    }


def fragment(tally: Tally) -> str:
    """The HTML body alone. Its CSS is templates/votes.css."""
    return html.render("votes_parts.html", **_values(tally))


def page(tally: Tally) -> str:
    return html.render("votes.html", **_values(tally))
