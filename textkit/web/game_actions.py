"""What the referee does to a game: one request for each, named after its `fengyun game` command."""

from abc import abstractmethod
from typing import Literal

from textkit.game import settings
from textkit.game.players import check_ins, known_text, roster
from textkit.game.posts import history, submissions
from textkit.game.publishing import reveal
from textkit.game.results import (
    Archived,
    Cause,
    CheckIns,
    ExitChange,
    Overview,
    PostRecord,
    Recorded,
    RosterChange,
    Scorecard,
    Submission,
    ThreadImport,
    VoteCount,
)
from textkit.game.store.file import GameFile
from textkit.game.votes import count_votes
from textkit.web import inputs
from textkit.web.folder import DataFolder
from textkit.web.inputs import Body, Day, Name, Names, Number, Numbers, Parts, Rules, SourceTexts, Text, Time
from textkit.web.v1.votes import Poll


class Action(Body):
    @abstractmethod
    def run(self, game: GameFile, folder: DataFolder) -> object:
        """Its return type is the route's response schema."""


class ImportRoster(Action):
    """Add or update the players of a list, CSV or xlsx."""

    text: Text

    def run(self, game: GameFile, folder: DataFolder) -> RosterChange:
        return roster.import_roster(game, inputs.raw(self.text))


class ImportDiscussion(Action):
    """Keep each player's floors as known text. `read_as` gives the player behind a name shown differently."""

    text: Text
    read_as: dict[Name, Name] = {}

    def run(self, game: GameFile, folder: DataFolder) -> ThreadImport:
        return known_text.import_discussion(game, inputs.readable(self.text), read_as=self.read_as)


class ImportCheckIns(Action):
    """Rule on every check-in of a thread."""

    text: Text
    read_as: dict[Name, Name] = {}

    def run(self, game: GameFile, folder: DataFolder) -> CheckIns:
        thread = inputs.readable(self.text)
        return check_ins.import_check_ins(game, thread, read_as=self.read_as, library=folder.library())


class Submit(Parts, Action):
    """Rule on a post that reached the referee, and keep it. It is compared with the server's library too."""

    sender: Name | None = None
    received: Time | None = None
    replaces: Number | None = None
    separate: bool = False
    make_up: bool | None = None
    complained: Time | None = None
    against: SourceTexts = []

    def run(self, game: GameFile, folder: DataFolder) -> Submission:
        return submissions.submit(
            game,
            inputs.readable(self.text),
            library=folder.library(),
            against=inputs.sources_in(self.against),
            **self.given("sender", "received", "replaces", "separate", "make_up", "complained"),
            **self.overrides(),
        )


class Overrule(Action):
    """Put the referee's word above the checks. The reason is published only with `announce`."""

    number: Number
    status: Literal["pass", "fail"]
    reason: Name
    rule: Name | None = None
    announce: bool = False

    def run(self, game: GameFile, folder: DataFolder) -> PostRecord:
        return history.overrule(game, **self.model_dump())


class MarkOut(Action):
    """Put players out."""

    aliases: Names
    cause: Cause
    round: Number | None = None

    def run(self, game: GameFile, folder: DataFolder) -> ExitChange:
        return roster.mark_out(game, **self.model_dump())


class Revive(Action):
    """Bring players back."""

    aliases: Names

    def run(self, game: GameFile, folder: DataFolder) -> ExitChange:
        return roster.revive(game, self.aliases)


class CountVotes(Poll, Action):
    """Count a vote thread among the living. Nothing is stored."""

    round: Number | None = None

    def run(self, game: GameFile, folder: DataFolder) -> VoteCount:
        return count_votes(game, self.thread(), round=self.round, **self.terms())


class Configure(Action):
    title: Name | None = None
    rules: Rules | None = None
    referees: Names | None = None
    codenames: Names | None = None
    accounts: Names | None = None
    night: Day | None = None
    round: Number = 1

    def run(self, game: GameFile, folder: DataFolder) -> Overview:
        rules = inputs.rule_set(self.rules) if self.rules else None
        return settings.configure(game, rules=rules, **self.model_dump(exclude={"rules"}))


class SetPlayer(Action):
    alias: Name
    role: Name | None = None
    codenames: Names | None = None
    accounts: Names | None = None
    rename: Name | None = None
    remove: bool = False

    def run(self, game: GameFile, folder: DataFolder) -> RosterChange:
        if self.remove:
            return roster.remove_player(game, self.alias)
        return roster.set_player(game, **self.model_dump(exclude={"remove"}))


class Record(Parts, Action):
    def run(self, game: GameFile, folder: DataFolder) -> Recorded:
        text = inputs.readable(self.text)
        return submissions.record(game, text, library=folder.library(), **self.overrides())


class Recheck(Action):
    number: Number
    against: SourceTexts = []
    strike: Numbers = []

    def run(self, game: GameFile, folder: DataFolder) -> PostRecord:
        against = inputs.sources_in(self.against)
        return history.recheck(
            game, self.number, library=folder.library(), against=against, strike=self.strike
        )


class Withdraw(Action):
    number: Number
    reason: Name

    def run(self, game: GameFile, folder: DataFolder) -> PostRecord:
        return history.withdraw(game, self.number, self.reason)


class Reveal(Action):
    writers: dict[Name, Name] = {}
    partial: bool = False

    def run(self, game: GameFile, folder: DataFolder) -> Scorecard:
        return reveal.reveal(game, self.writers, partial=self.partial)


class ArchivePosts(Action):
    def run(self, game: GameFile, folder: DataFolder) -> Archived:
        return reveal.archive(game, folder.library_to_fill())


PROMISED: dict[str, type[Action]] = {
    "roster": ImportRoster,
    "check-in": ImportCheckIns,
    "import": ImportDiscussion,
    "submit": Submit,
    "overrule": Overrule,
    "out": MarkOut,
    "revive": Revive,
    "votes": CountVotes,
}
PAGE_ONLY: dict[str, type[Action]] = {
    "set": Configure,
    "player": SetPlayer,
    "record": Record,
    "recheck": Recheck,
    "withdraw": Withdraw,
    "reveal": Reveal,
    "archive": ArchivePosts,
}
