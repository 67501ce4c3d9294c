"""Ruling on each floor in turn, and keeping each player's standing vote."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from textkit.ingest.assembly import ADDITION
from textkit.ingest.document import Floor
from textkit.referee.votes.clock import Timing
from textkit.referee.votes.name_list import NameReader, WrittenName
from textkit.referee.votes.results import FloorRuling, FloorStatus
from textkit.referee.votes.terms import Terms
from textkit.referee.votes.wording import FloorWording, Wording, read_floor
from textkit.text.names import match_name, name_key, near_name, strip_suffix
from textkit.text.times import find_time

_CREDIT = re.compile("引用|[发發]表|作者|@")
_OUT_OF_SIGHT = {
    "hidden": "有一张票写在页面上看不见的字里",
    "signature": "末尾有一张票，像是签名档里的，没有算",
    "withheld": "有内容被屏蔽或隐藏，看不到",
    "banned": "这一楼已被屏蔽，暂且照算",
}


@dataclass(frozen=True)
class Ballot:
    """A vote that a host took itself, so that no wording is read and no suffix asked for.

    A voter's later ballot replaces their earlier one.
    """

    voter: str
    targets: Sequence[str]
    time: datetime | None = None


@dataclass(frozen=True)
class Vote:
    """One name on a standing ballot. Places index the rulings, where the proxies come first.

    A change that keeps a name keeps its `place`; `restated` is the place of that change.
    """

    voter: str
    target: str
    place: int
    restated: int
    floor: int | None
    time: datetime | None


@dataclass
class _Remarks:
    texts: list[str] = field(default_factory=list)
    flagged: bool = False

    def say(self, text: str) -> None:
        self.texts.append(text)

    def flag(self, text: str) -> None:
        self.say(text)
        self.flagged = True


class BallotBox:
    """Give it the proxies, then the floors in order.

    `hints` has each player's last floor that was taken for talk, though it may have been meant as a vote.
    """

    def __init__(self, terms: Terms, closes: datetime | None) -> None:
        self.outside_votes: list[Floor] = []
        self.hints: dict[str, int] = {}
        self._closes = closes
        self.rulings: list[FloorRuling] = []
        self.attempted: set[str] = set()
        self._terms = terms
        self._reader = NameReader(terms.alive, terms.suffix)
        self._standing: dict[str, list[Vote]] = {}
        self._changes: Counter[str] = Counter()

    @property
    def votes(self) -> list[Vote]:
        return sorted((vote for votes in self._standing.values() for vote in votes), key=lambda v: v.place)

    def take_proxy(self, voter: str, written: Sequence[str]) -> None:
        remarks = _Remarks()
        self.attempted.add(voter)
        targets = self._valid_targets(self._as_given(written), remarks)
        status = self._cast(voter, targets, None, remarks) if targets else "void"
        self._record(None, voter, status, targets, remarks)

    def _as_given(self, written: Sequence[str]) -> tuple[WrittenName, ...]:
        """The referee or a host gives these, so the suffix is not asked for."""
        alive, suffix = self._terms.alive, self._terms.suffix
        return tuple(WrittenName(name, match_name(name, alive, suffix), suffixed=True) for name in written)

    def take_floor(self, floor: Floor, timing: Timing, targets_given: Sequence[str] | None = None) -> None:
        """With `targets_given`, the floor stands for a `Ballot`."""
        added = ADDITION.search(floor.text)
        terms, remarks = self._terms, _Remarks()
        voter = match_name(floor.alias, terms.alive, terms.suffix)
        if targets_given is None:
            reading = read_floor(
                floor.text[: added.start()] if added else floor.text, voter or "", self._reader
            )
        else:
            reading = FloorWording(Wording("change", self._as_given(targets_given), given=True))
        targets: list[str] = []
        if voter is None:
            status = self._rule_on_outsider(floor, reading, remarks)
        elif reading.own is None:
            # Discuz shows [free], and a box that a player draws round their vote, just like a quote.
            boxed = () if floor.text else (quote for quote in floor.quotes if not _CREDIT.search(quote))
            if any(self._holds_vote(quote, voter) for quote in boxed):
                remarks.flag("票写在引用框里，又没有说引的是谁，暂不算")
            if reading.hints and not timing.late:
                self.hints[voter] = floor.number
            status = _rule_on_talk(floor, reading, remarks)
        else:
            status, targets = self._rule_on_vote(floor, voter, reading.own, timing, remarks)
        if voter and reading.for_another:
            remarks.flag("替别人投的票不算，托票要私下交给裁判")
        if voter and added:
            self._rule_on_additions(floor.text[added.start() :], voter, timing, remarks)
        self._rule_on_asides(floor, voter, remarks)
        self._record(floor, voter or strip_suffix(floor.alias, terms.suffix), status, targets, remarks)

    def _holds_vote(self, text: str, voter: str) -> bool:
        return read_floor(text, voter, self._reader).own is not None

    def _rule_on_additions(self, text: str, voter: str, timing: Timing, remarks: _Remarks) -> None:
        """A vote may be changed only in a new reply. Each addition has a time of its own."""
        _, *parts = ADDITION.split(text)
        for stamp, words in zip(parts[::2], parts[1::2], strict=True):
            if not self._holds_vote(words, voter):
                continue
            time = find_time(stamp)
            if timing.late or (time and self._closes and time >= self._closes):
                remarks.say("补充内容里的票是截止以后加上的，不算")
            else:
                self.attempted.add(voter)
                remarks.flag("补充内容里的票不算，投票和改票都要另发回复")

    def _rule_on_asides(self, floor: Floor, voter: str | None, remarks: _Remarks) -> None:
        for aside in floor._shown.asides:
            writer, _, words = aside.text.partition("\n")
            if aside.kind == "comment":
                player = match_name(writer, self._terms.alive, self._terms.suffix)
                if player and self._holds_vote(words, player):
                    remarks.flag(f"{player}写在点评里的票不算")
            elif voter and (not aside.text or self._holds_vote(aside.text, voter)):
                remarks.flag(_OUT_OF_SIGHT[aside.kind])

    def _rule_on_outsider(self, floor: Floor, reading: FloorWording, remarks: _Remarks) -> FloorStatus:
        near = near_name(floor.alias, self._terms.alive, self._terms.suffix)
        if floor.number > 1 and reading.own and any(name.alias for name in reading.own.names):
            self.outside_votes.append(floor)
        if floor.number > 1 and reading.own and not floor.alias:
            remarks.flag("看不到这一楼是谁发的")
        elif reading.own and near:
            remarks.flag(f"不在存活名单上，但和“{near}”很像，请核对名单")
        else:
            remarks.say("开楼的帖" if floor.number == 1 and floor.text else "不在存活名单上")
        return "not_player"

    def _rule_on_vote(
        self, floor: Floor, voter: str, wording: Wording, timing: Timing, remarks: _Remarks
    ) -> tuple[FloorStatus, list[str]]:
        if timing.doubt:
            remarks.flag(timing.doubt)
        elif timing.late:
            remarks.say("过了截止时间")
        targets = []
        if not timing.late:
            self.attempted.add(voter)
            targets = self._targets_after(floor, voter, wording, remarks)
        if targets:
            return self._cast(voter, targets, floor, remarks), targets
        if standing := self._standing.get(voter):
            remarks.say(f"{_where(self.rulings[standing[0].restated].number)}仍然有效")
        return "late" if timing.late else "void", []

    def _targets_after(self, floor: Floor, voter: str, wording: Wording, remarks: _Remarks) -> list[str]:
        """Whom the player votes for once this floor is in; nobody if the floor is void."""
        terms = self._terms
        if floor.edited:
            remarks.say("回复编辑过")
            return []
        if not wording.in_form:
            form = f"没有写成“{'改票' if wording.intent == 'change' else '票'}：某某{terms.suffix}”"
            remarks.flag(form if terms.rules.strict_form else f"{form}，但意思清楚")
            if terms.rules.strict_form:
                return []
        targets = self._valid_targets(wording.names, remarks)
        if voter in targets:
            remarks.flag("票了自己，照算")
        if others := [alias for alias in dict.fromkeys(wording.mentioned) if alias not in targets]:
            remarks.flag(f"同一行还提到{'、'.join(others)}，没有当作票")
        earlier = self._standing.get(voter, [])
        # A proxy is only for a player who cannot come, so their own vote needs no 改票.
        if not targets or not earlier or self.rulings[earlier[0].restated].number is None:
            return targets
        return self._changed(voter, [vote.target for vote in earlier], targets, wording, remarks)

    def _changed(
        self, voter: str, earlier: list[str], targets: list[str], wording: Wording, remarks: _Remarks
    ) -> list[str]:
        terms = self._terms
        if wording.intent != "change" or wording.dropped:
            dropped = {name.alias for name in wording.dropped} if wording.intent == "change" else set()
            targets = list(dict.fromkeys([*(alias for alias in earlier if alias not in dropped), *targets]))
            if len(targets) > terms.votes_each:
                remarks.flag("要换下的人不是原来票的人" if dropped else "已经投过票，改票要写明“改票”")
                return []
            if targets != earlier:
                remarks.flag("只换掉点名的那一票" if dropped else "分两楼投票，合起来没有超过票数，都算上")
        elif len(targets) < len(earlier) and not wording.given:
            remarks.flag("改票以这一楼为准，原来的票都不再算")
        if set(targets) != set(earlier):
            allowed = terms.rules.overtime_changes
            if terms.overtime_between and allowed is not None and self._changes[voter] >= allowed:
                remarks.say(f"加时只认前 {allowed} 次改票")
                return []
            self._changes[voter] += 1
        return targets

    def _valid_targets(self, names: Sequence[WrittenName], remarks: _Remarks) -> list[str]:
        terms = self._terms
        distinct = len({name_key(name.alias or name.written, terms.suffix) for name in names})
        if not 1 <= distinct <= terms.votes_each:
            remarks.flag(f"写了 {distinct} 个名字，每人只有 {terms.votes_each} 票" if names else "没有写票谁")
            return []
        targets = []
        for name in dict.fromkeys(names):
            if fault := self._fault(name):
                remarks.flag(fault)
            elif name.alias and name.alias not in targets:
                targets.append(name.alias)
                if name.written.removesuffix(terms.suffix) != name.alias:
                    remarks.flag(f"“{name.written}”只是全半角、大小写、空格或繁简不同，照算")
                if name.runs_on:
                    remarks.flag(f"“{name.written}”后面紧跟着别的话，暂当作票")
                if name.alias in terms.struck:
                    remarks.flag(f"{name.alias}本轮已被帖，票照算")
        if distinct < len(names):
            remarks.say("同一个人只算一票")
        return targets

    def _fault(self, name: WrittenName) -> str | None:
        terms = self._terms
        if name.alias is None:
            near = near_name(name.written, terms.alive, terms.suffix)
            return f"“{name.written}”不在存活名单上{f'（像是“{near}”写错了）' if near else ''}，不算"
        if terms.suffix and not name.suffixed:
            return f"“{name.written}”没有加后缀 {terms.suffix}，不算"
        if name.alias not in terms.candidates:
            return f"{name.alias}不在加时名单上，不算"
        return None

    def _cast(self, voter: str, targets: list[str], floor: Floor | None, remarks: _Remarks) -> FloorStatus:
        place = len(self.rulings)
        number, time = (floor.number, floor.time) if floor else (None, None)
        earlier = {vote.target: vote for vote in self._standing.get(voter, ())}
        for old in {vote.restated for vote in earlier.values()}:
            ruling = self.rulings[old]
            reason = "；".join(filter(None, (f"以 {number} 楼为准", ruling.reason)))
            self.rulings[old] = replace(ruling, status="replaced", reason=reason)
        self._standing[voter] = [
            replace(earlier[target], restated=place)
            if target in earlier
            else Vote(voter, target, place, place, number, time)
            for target in targets
        ]
        if self._terms.counts_in_ties_only(voter):
            remarks.say("本轮被帖，只在平票时算")
            return "tie_only"
        return "counted"

    def _record(
        self, floor: Floor | None, voter: str, status: FloorStatus, targets: list[str], remarks: _Remarks
    ) -> None:
        number, time = (floor.number, floor.time) if floor else (None, None)
        reason = "；".join(remarks.texts)
        self.rulings.append(FloorRuling(number, voter, time, status, tuple(targets), reason, remarks.flagged))


def _rule_on_talk(floor: Floor, reading: FloorWording, remarks: _Remarks) -> FloorStatus:
    if reading.withdraws:
        remarks.flag("规则里没有撤票和弃权，这句话不起作用")
    if reading.reports:
        remarks.flag("有“票：”字样，但像是转述或议论，没有当作票")
    if floor.edited:
        remarks.flag("回复编辑过，看不出原来有没有票")
    if floor.quotes and not remarks.texts:
        remarks.say("引用的话不算票")
    return "no_vote"


def _where(number: int | None) -> str:
    return "托票" if number is None else f"{number} 楼的票"
