"""A game, from its roster to its reveal."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.game import settings
from textkit.game.players import check_ins, known_text
from textkit.game.players import roster as players_of
from textkit.game.posts import history, submissions
from textkit.game.publishing import reveal as ending
from textkit.game.publishing.night import night as rulings_of
from textkit.game.publishing.player_copy import player_copy
from textkit.game.results import (
    Archived,
    CheckIns,
    ExitChange,
    Keeper,
    Night,
    Overview,
    PlayerCopy,
    PostRecord,
    Recorded,
    RosterChange,
    RosterRow,
    Scorecard,
    Submission,
    ThreadImport,
    VoteCount,
)
from textkit.game.store.file import GameFile, save_new
from textkit.game.votes import count_votes
from textkit.ingest.document import Document, ThreadLike
from textkit.operations.votes import votes_in
from textkit.referee.post.overrides import OverrideArguments
from textkit.referee.rules.load import RulesLike
from textkit.referee.votes.ballots import Ballot
from textkit.referee.votes.pages import join_pages
from textkit.reuse.results import Source
from textkit.text.names import DEFAULT_SUFFIX

if TYPE_CHECKING:
    from textkit.guessing.guess import Guesses
    from textkit.reuse.library.library import Library


class Game:
    """One game's file. Each method is one transaction, and gives what its `fengyun game` command prints.

    Posts are compared with `library` as well as with the game's earlier ones. A time is a `datetime` or a
    string such as "2026-03-09 19:40", in China time unless it has a zone.
    """

    def __init__(self, path: str | os.PathLike[str], *, library: "Library | None" = None) -> None:
        self._file = GameFile(path)
        self._library = library

    @property
    def path(self) -> Path:
        return self._file.path

    @classmethod
    def new(
        cls,
        path: str | os.PathLike[str],
        *,
        title: str = "",
        rules: RulesLike = "standard",
        suffix: str = DEFAULT_SUFFIX,
        keeper: Keeper = "referee",
        referees: Iterable[str] = (),
        codenames: Iterable[str] = (),
        first_night: date | str | None = None,
        library: "Library | None" = None,
    ) -> "Game":
        """Start a game in a new file. One kept by a "player" holds only what the forum shows."""
        settings.create_game(
            path,
            title=title,
            rules=rules,
            suffix=suffix,
            keeper=keeper,
            referees=referees,
            codenames=codenames,
            first_night=first_night,
        )
        return cls(path, library=library)

    @classmethod
    def restore(cls, path: str | os.PathLike[str], content: bytes) -> "Game":
        """Save a backup or a player's copy as a new file, and open it."""
        game = cls(save_new(path, content).path)
        game.status()
        return game

    def backup(self) -> bytes:
        """The whole file as it stands, secrets included."""
        with self._file.reading() as database:
            return database.serialize()

    def status(self, *, secrets: bool = False) -> Overview:
        """Where the game stands. `secrets` adds roles, codenames' holders and real accounts."""
        return settings.overview(self._file, secrets=secrets)

    def configure(
        self,
        *,
        title: str | None = None,
        rules: RulesLike | None = None,
        referees: Iterable[str] | None = None,
        codenames: Iterable[str] | None = None,
        accounts: Iterable[str] | None = None,
        night: date | str | None = None,
        round: int | None = None,
    ) -> Overview:
        """Change what is given. `night` is the date on which `round` (by default the first) is due."""
        return settings.configure(
            self._file,
            title=title,
            rules=rules,
            referees=referees,
            codenames=codenames,
            accounts=accounts,
            night=night,
            round=1 if round is None else round,
        )

    def roster(
        self, players: Sequence[str | RosterRow] | None = None, *, text: bytes | str | None = None
    ) -> RosterChange:
        """Add or update `players`, or those in `text`: a list, CSV or xlsx. Nobody is removed."""
        if players is not None and text is None:
            return players_of.import_roster(self._file, players)
        if players is None and text is not None:
            return players_of.import_roster(self._file, text.encode() if isinstance(text, str) else text)
        raise TextkitError("bad_request", "玩家和名单文件要给出一样，也只能给一样。", "请给出其中一样。")

    def player(
        self,
        alias: str,
        *,
        role: str | None = None,
        codenames: Iterable[str] | None = None,
        accounts: Iterable[str] | None = None,
        rename: str | None = None,
        add: bool = False,
        remove: bool = False,
    ) -> RosterChange:
        """Change, `add` or `remove` one player."""
        if remove == (add or (role, codenames, accounts, rename) != (None, None, None, None)):
            raise TextkitError("bad_usage", "请说明要改什么；除去一位玩家时不能同时改别的。", "请分两次改。")
        if remove:
            return players_of.remove_player(self._file, alias)
        return players_of.set_player(
            self._file, alias, role=role, codenames=codenames, accounts=accounts, rename=rename, add=add
        )

    def check_in(
        self,
        text: ThreadLike,
        *,
        more_pages: Sequence[ThreadLike] = (),
        read_as: Mapping[str, str] | None = None,
        against: Iterable[Source] = (),
    ) -> CheckIns:
        """Rule on every check-in of a thread. `read_as` gives the player behind a name shown differently."""
        thread = join_pages([text, *more_pages])
        return check_ins.import_check_ins(
            self._file, thread, read_as=read_as, library=self._library, against=against
        )

    def check_ins(self) -> CheckIns:
        """The check-ins so far, and who has none."""
        return check_ins.check_in_table(self._file)

    def import_thread(self, text: ThreadLike, *, read_as: Mapping[str, str] | None = None) -> ThreadImport:
        """Keep each player's floors as known text."""
        return known_text.import_discussion(self._file, text, read_as=read_as)

    def submit(
        self,
        text: Document | str,
        *,
        sender: str | None = None,
        received: datetime | str | None = None,
        replaces: int | None = None,
        separate: bool = False,
        make_up: bool | None = None,
        complained: datetime | str | None = None,
        against: Iterable[Source] = (),
        **overrides: Unpack[OverrideArguments],
    ) -> Submission:
        """Rule on a post that reached the referee, and keep it."""
        return submissions.submit(
            self._file,
            text,
            sender=sender,
            received=received,
            replaces=replaces,
            separate=separate,
            make_up=make_up,
            complained=complained,
            library=self._library,
            against=against,
            **overrides,
        )

    def record(
        self, text: Document | str, *, against: Iterable[Source] = (), **overrides: Unpack[OverrideArguments]
    ) -> Recorded:
        """Keep a post, or a thread's posts, as the forum shows them: a player's way in."""
        return submissions.record(self._file, text, library=self._library, against=against, **overrides)

    def posts(self, round: int | None = None) -> tuple[PostRecord, ...]:
        """The posts kept, with their senders. Round 0 is the check-in."""
        return history.list_posts(self._file, round)

    def show(self, number: int) -> PostRecord:
        """One post, with its ruling and its history."""
        return history.get_post(self._file, number)

    def recheck(
        self, number: int, *, against: Iterable[Source] = (), strike: Iterable[int] = ()
    ) -> PostRecord:
        """Rule on a post again, as after a complaint. `strike` numbers the passages not to count."""
        return history.recheck(self._file, number, library=self._library, against=against, strike=strike)

    def overrule(
        self, number: int, status: str, reason: str, *, rule: str | None = None, announce: bool = False
    ) -> PostRecord:
        """Put the referee's "pass" or "fail" above the checks. Only `announce` publishes the reason."""
        return history.overrule(self._file, number, status, reason, rule=rule, announce=announce)

    def withdraw(self, number: int, reason: str) -> PostRecord:
        """Take back a post entered by mistake."""
        return history.withdraw(self._file, number, reason)

    def night(self, round: int | None = None, *, reveal: bool = False) -> Night:
        """A round's rulings, fit to publish unless `reveal` adds the senders. Round 0 is the check-in."""
        return rulings_of(self._file, round, reveal=reveal)

    def who(
        self,
        round: int | None = None,
        *,
        exclude: Iterable[str] = (),
        shared: Iterable[str] = (),
        joint: bool = True,
        uses_left: int | None = None,
    ) -> "Guesses":
        """Guess who wrote a round's posts, and keep the guess for the scorecard."""
        from textkit.game.who import who

        return who(self._file, round=round, exclude=exclude, shared=shared, joint=joint, uses_left=uses_left)

    def votes(
        self,
        text: ThreadLike | None = None,
        *,
        more_pages: Sequence[ThreadLike] = (),
        ballots: Sequence[Ballot] | None = None,
        round: int | None = None,
        seats: int = 1,
        votes_each: int = 1,
        closes: datetime | str | None = None,
        proxies: Mapping[str, Iterable[str]] | None = None,
        overtime_between: Iterable[str] = (),
    ) -> VoteCount:
        """Count a vote thread, or `ballots`, among the living. Nothing is stored."""
        return count_votes(
            self._file,
            votes_in(text, more_pages, ballots),
            seats=seats,
            votes_each=votes_each,
            round=round,
            closes=closes or None,
            proxies=proxies,
            overtime_between=overtime_between,
        )

    def out(self, aliases: Iterable[str], cause: str, *, round: int | None = None) -> ExitChange:
        """Put players out. `cause` is "killed", "voted" or "penalty"."""
        return players_of.mark_out(self._file, aliases, cause, round=round)

    def revive(self, aliases: Iterable[str]) -> ExitChange:
        """Bring players back."""
        return players_of.revive(self._file, aliases)

    def copy(self, round: int | None = None) -> PlayerCopy:
        """A game file for players, up to `round`, with no secret in it. Its bytes are the `content`."""
        return player_copy(self._file, through_round=round)

    def reveal(self, writers: Mapping[str, str] | None = None, *, partial: bool = False) -> Scorecard:
        """End the game and score the guesses. `writers` maps a codename or a post's number to an alias."""
        return ending.reveal(self._file, writers, partial=partial)

    def score(self) -> Scorecard:
        """The scorecard again."""
        return ending.scorecard(self._file)

    def archive(self, library: "Library | str | os.PathLike[str]") -> Archived:
        """After the reveal, file the posts under their writers in a library, or in the one at a path."""
        from textkit.reuse.library.library import Library

        if isinstance(library, Library):
            return ending.archive(self._file, library)
        # Opening a library creates it.
        ending.require_revealed(self._file)
        with Library(library) as opened:
            return ending.archive(self._file, opened)
