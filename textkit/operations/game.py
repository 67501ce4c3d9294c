"""A game, from its roster to its reveal."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.game import notes as notebook
from textkit.game import settings
from textkit.game.guessing.notes import guess_notes
from textkit.game.guessing.results import GuessNotes, TeamCheck
from textkit.game.players import check_ins, exits, threads
from textkit.game.players import roster as players_of
from textkit.game.posts import corrections, records, submissions
from textkit.game.publishing import archive as archiving
from textkit.game.publishing import night as nights
from textkit.game.publishing import reveal as ending
from textkit.game.publishing.player_copy import player_copy
from textkit.game.publishing.taking_in import take_in
from textkit.game.results import (
    Archived,
    CheckIns,
    ExitChange,
    JournalEntry,
    Keeper,
    Night,
    Note,
    Overview,
    PlayerCopy,
    PostRecord,
    Recorded,
    RosterChange,
    RosterRow,
    Scorecard,
    Submission,
    TakenIn,
    Texts,
    ThreadImport,
    VoteCount,
)
from textkit.game.rounds import schedule as rounds
from textkit.game.rounds.results import GameSchedule, Tonight
from textkit.game.rounds.tonight import tonight
from textkit.game.rounds.votes import count_votes, record_vote
from textkit.game.rulings.changes import journal
from textkit.game.store.file import GameFile, game_in_memory, save_new
from textkit.game.store.state import State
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
    string such as "2026-03-09 19:40", in China time unless it has a zone. Whatever depends on a fact is ruled
    again when the fact changes, and the result's `changes` say what came out differently.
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
        with game_in_memory(content) as database:
            State(database)
        return cls(save_new(path, content).path)

    def backup(self) -> bytes:
        """The whole file as it stands, secrets included."""
        with self._file.reading() as database:
            return database.serialize()

    def status(self, *, secrets: bool = False, published_only: bool = False) -> Overview:
        """Where the game stands. `secrets` adds roles, codenames' holders and real accounts.

        `published_only` is for a player who looks in unasked: an exit then waits for the post behind it.
        """
        return settings.overview(self._file, secrets=secrets, published_only=published_only)

    def tonight(self, *, now: datetime | str | None = None) -> Tonight:
        """Secret: the posts due, come and missed in the open rounds, their votes, and the next steps."""
        return tonight(self._file, now=now)

    def journal(self) -> tuple[JournalEntry, ...]:
        """Secret: everything that was entered or corrected, the earliest first."""
        return journal(self._file)

    def schedule(self) -> GameSchedule:
        """Each round's posts, votes and seats, its date, and whether it is open."""
        return rounds.game_schedule(self._file)

    def set_schedule(
        self,
        round: int,
        *,
        posts: Iterable[str] | None = None,
        votes_each: int | None = None,
        seats: int | None = None,
        night: date | str | None = None,
        reset: bool = False,
    ) -> GameSchedule:
        """Change one round. `posts` has a kind for each post due; `reset` goes back to the rule set's."""
        return rounds.set_schedule(
            self._file, round, posts=posts, votes_each=votes_each, seats=seats, night=night, reset=reset
        )

    def open_round(self, round: int | None = None) -> GameSchedule:
        """Open the next round, or one that has closed. Publishing a round opens it too."""
        return rounds.open_round(self._file, round)

    def close_round(self, round: int | None = None) -> GameSchedule:
        """Close the earliest open round. Recording its vote closes it too."""
        return rounds.close_round(self._file, round)

    def reset_round(self, round: int) -> GameSchedule:
        """Forget that a round was opened or closed by hand."""
        return rounds.reset_round(self._file, round)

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

    def read_as(self, shown: str, alias: str | None = None) -> RosterChange:
        """Count the floors under a forum name as a player's, those already imported too. None undoes it."""
        return players_of.read_as(self._file, shown, alias)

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
        return threads.import_check_ins(
            self._file, thread, read_as=read_as, library=self._library, against=against
        )

    def check_ins(self) -> CheckIns:
        """The check-ins so far, and who has none."""
        return check_ins.check_in_table(self._file)

    def import_thread(self, text: ThreadLike, *, read_as: Mapping[str, str] | None = None) -> ThreadImport:
        """Keep each player's floors as known text."""
        return threads.import_discussion(self._file, text, read_as=read_as)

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
        return records.list_posts(self._file, round)

    def show(self, number: int) -> PostRecord:
        """One post, with its ruling and its history."""
        return records.get_post(self._file, number)

    def edit(
        self,
        number: int,
        *,
        sender: str | None = None,
        received: datetime | str | None = None,
        text: Document | str | None = None,
        replaces: int | None = None,
        separate: bool | None = None,
        make_up: bool | None = None,
        complained: datetime | str | None = None,
        clear: Iterable[str] = (),
        reason: str = "",
        **overrides: Unpack[OverrideArguments],
    ) -> PostRecord:
        """Correct a post or a check-in in place. `clear` names the arguments whose old values to forget."""
        return corrections.edit(
            self._file,
            number,
            sender=sender,
            received=received,
            text=text,
            replaces=replaces,
            separate=separate,
            make_up=make_up,
            complained=complained,
            clear=clear,
            reason=reason,
            library=self._library,
            **overrides,
        )

    def recheck(
        self,
        number: int,
        *,
        against: Iterable[Source] = (),
        strike: Iterable[int] = (),
        unstrike: Iterable[int] = (),
    ) -> PostRecord:
        """Search again, as after a complaint. `strike` numbers passages not to count. An overrule stays."""
        return corrections.recheck(
            self._file, number, library=self._library, against=against, strike=strike, unstrike=unstrike
        )

    def overrule(
        self, number: int, status: str, reason: str, *, rule: str | None = None, announce: bool = False
    ) -> PostRecord:
        """Put the referee's "pass" or "fail" above the checks. Only `announce` publishes the reason."""
        return corrections.overrule(self._file, number, status, reason, rule=rule, announce=announce)

    def keep_overrule(self, number: int) -> PostRecord:
        """Confirm an overrule under which the checks have changed."""
        return corrections.keep_overrule(self._file, number)

    def drop_overrule(self, number: int) -> PostRecord:
        """Let the checks decide again."""
        return corrections.drop_overrule(self._file, number)

    def withdraw(self, number: int, reason: str) -> PostRecord:
        """Take back a post entered by mistake."""
        return corrections.withdraw(self._file, number, reason)

    def restore_post(self, number: int) -> PostRecord:
        """Undo a withdrawal."""
        return corrections.restore_post(self._file, number)

    def preview(self, round: int | None = None, *, reveal: bool = False) -> Night:
        """Secret: what `publish` would give."""
        return nights.preview(self._file, round, reveal=reveal)

    def publish(self, round: int | None = None, *, reveal: bool = False) -> Night:
        """Make a round's rulings public. `reveal` adds the senders, this once. Round 0 is the check-in."""
        return nights.publish(self._file, round, reveal=reveal)

    def unpublish(self, round: int) -> GameSchedule:
        """Take back a round that was published by mistake."""
        return nights.unpublish(self._file, round)

    def night(self, round: int | None = None) -> Night:
        """A round's rulings as they were last published."""
        return nights.night(self._file, round)

    def texts(self, round: int | None = None) -> Texts:
        """The texts of a round's published posts, unsigned, to put on the forum."""
        return nights.texts(self._file, round)

    def who(
        self,
        round: int | None = None,
        *,
        exclude: Iterable[str] = (),
        shared: Iterable[str] = (),
        hunches: Mapping[str, str] | None = None,
        forget: Iterable[str] = (),
        regulars: bool = True,
        joint: bool = True,
        uses_left: int | None = None,
    ) -> "Guesses":
        """Guess who wrote a round's posts, and keep the guess for the scorecard.

        `exclude`, `shared` and `hunches` hold for every later guess, until you `forget` that player or
        codename. With `regulars`, the library lends its old texts and its correction to the odds.
        """
        from textkit.game.guessing.who import who

        return who(
            self._file,
            round=round,
            exclude=exclude,
            shared=shared,
            hunches=hunches,
            forget=forget,
            library=self._library if regulars else None,
            joint=joint,
            uses_left=uses_left,
        )

    def guess_notes(self) -> GuessNotes:
        """The exclusions, shared codenames and hunches that `who` remembers."""
        return guess_notes(self._file)

    def team_check(
        self, number: int | None = None, *, round: int | None = None, team: Iterable[str] = ()
    ) -> TeamCheck:
        """Whether a post, or each of a round's, is more like its sender or a teammate. A sign, and secret."""
        from textkit.game.guessing.team_check import team_check

        return team_check(self._file, round=round, number=number, team=team, library=self._library)

    def votes(
        self,
        text: ThreadLike | None = None,
        *,
        more_pages: Sequence[ThreadLike] = (),
        ballots: Sequence[Ballot] | None = None,
        round: int | None = None,
        seats: int | None = None,
        votes_each: int | None = None,
        closes: datetime | str | None = None,
        proxies: Mapping[str, Iterable[str]] | None = None,
        overtime_between: Iterable[str] = (),
        overtime: bool = False,
        record: bool = False,
        excused: Iterable[str] = (),
    ) -> VoteCount:
        """Count a vote thread, or `ballots`, among the living, by the schedule's seats and votes.

        An `overtime` is between those in the recorded tie. `record` stores who is voted out, who is absent
        and not `excused`, and any tie; otherwise nothing is stored.
        """
        return count_votes(
            self._file,
            votes_in(text, more_pages, ballots),
            seats=seats,
            votes_each=votes_each,
            round=round,
            closes=closes or None,
            proxies=proxies,
            overtime_between=overtime_between,
            overtime=overtime,
            record=record,
            excused=excused,
        )

    def record_vote(
        self,
        out: Iterable[str],
        *,
        absent: Iterable[str] = (),
        tied: Iterable[str] = (),
        open_seats: int = 0,
        overtime: bool = False,
        round: int | None = None,
    ) -> ExitChange:
        """Record how a vote or its `overtime` went, in place of any earlier record of it."""
        return record_vote(
            self._file, out, absent=absent, tied=tied, open_seats=open_seats, overtime=overtime, round=round
        )

    def out(self, aliases: Iterable[str], cause: str, *, round: int | None = None) -> ExitChange:
        """Put players out. `cause` is "killed", "voted" or "penalty"."""
        return exits.mark_out(self._file, aliases, cause, round=round)

    def revive(self, aliases: Iterable[str]) -> ExitChange:
        """Bring players back."""
        return exits.revive(self._file, aliases)

    def edit_exit(
        self, alias: str, *, round: int | None = None, cause: str | None = None, player: str | None = None
    ) -> ExitChange:
        """Correct an exit's round or cause, or say that it was another `player` who went out."""
        return exits.edit_exit(self._file, alias, round=round, cause=cause, player=player)

    def remove_exit(self, alias: str) -> ExitChange:
        """Strike out an exit that never happened."""
        return exits.remove_exit(self._file, alias)

    def note(self, text: str, *, alias: str | None = None, number: int | None = None) -> tuple[Note, ...]:
        """Keep a private note on a player, a post or the game. An empty text deletes it."""
        return notebook.set_note(self._file, text, alias=alias, number=number)

    def notes(self) -> tuple[Note, ...]:
        """Secret: the notes kept."""
        return notebook.list_notes(self._file)

    def copy(self, round: int | None = None) -> PlayerCopy:
        """A game file for players, of what is published up to `round`. Its bytes are the `content`."""
        return player_copy(self._file, through_round=round)

    def take_in(self, content: bytes) -> TakenIn:
        """Bring a player's game up to a newer copy. Their own guesses, notes and imports stay."""
        return take_in(self._file, content)

    def reveal(self, writers: Mapping[str, str] | None = None, *, partial: bool = False) -> Scorecard:
        """End the game and score the guesses. `writers` maps a codename or a post's number to an alias."""
        return ending.reveal(self._file, writers, partial=partial)

    def unreveal(self) -> Overview:
        """Take back the end of the game or, if it has not ended, the writers named so far."""
        return ending.unreveal(self._file)

    def score(self) -> Scorecard:
        """The scorecard again."""
        return ending.scorecard(self._file)

    def archive(self, library: "Library | str | os.PathLike[str]") -> Archived:
        """After the reveal, file the posts under their writers in a library, or in the one at a path."""
        from textkit.reuse.library.library import Library

        if isinstance(library, Library):
            return archiving.archive(self._file, library)
        # Opening a library creates it.
        ending.require_revealed(self._file)
        with Library(library) as opened:
            return archiving.archive(self._file, opened)
