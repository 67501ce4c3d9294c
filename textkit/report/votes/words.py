"""The sentences that every form of a vote count is made of."""

from textkit.referee.votes.results import Fate, FloorRuling, FloorStatus, Standing, Tally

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


def standing_line(row: Standing) -> str:
    fate = FATE_LABELS[row.fate] and f"【{FATE_LABELS[row.fate]}】"
    return f"{row.alias} {row.votes} 票{fate}　{voters_of(row)}".rstrip()


def floor_line(ruling: FloorRuling) -> str:
    names = f"：{'、'.join(ruling.counts_for)}" if ruling.counts_for else ""
    reason = f"　{ruling.reason}" if ruling.reason else ""
    time = f" {ruling.time:%H:%M:%S}" if ruling.time and ruling.status == "late" else ""
    return f"{place_of(ruling)} {ruling.voter}{time}　{FLOOR_LABELS[ruling.status]}{names}{reason}"
