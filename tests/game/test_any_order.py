"""Whatever is entered, corrected and taken back, in whatever order, only the final facts count."""

import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.game.forum import REFEREE, ROSTER, kill_post, prose, source, thread
from textkit import Game, TextkitError, forum_text
from textkit.referee.rules.load import parse_rules

RULES = parse_rules('extends = "standard"\n[kill.length]\nmin = 100\nmake_up = 150\n[schedule]\nplayers = 7')
CODENAMES = {"松风": "彩带", "竹影": "鲜花", "梅雪": "春兰", "兰舟": "盛世"}
TARGETS = ("菊篱", "荷露", "柳烟")
ACCOUNTS = ("老槐树", "北窗闲人")
OLD, STOLEN, SHARED, CHECKED_IN = (prose(70, seed) for seed in ("old", "stolen", "shared", "check-in"))
OUTSIDE = (source(OLD, "老槐树"), source(STOLEN, "古人", "古文"))
CHECK_INS = thread(
    (REFEREE, "请报到。"), ("松风FY", CHECKED_IN), ("荷露FY", "老槐树来了没有？"), ("路人", SHARED)
)
# In time for round 2, late, too late; then the same for round 3.
MOMENTS = [datetime(2026, 3, 9, 19) + timedelta(hours=hours) for hours in (0, 14, 16, 24, 38, 40)]

senders = st.sampled_from(list(CODENAMES))
players = st.sampled_from([*CODENAMES, *TARGETS])
rounds = st.integers(1, 3)
causes = st.sampled_from(["killed", "voted", "penalty"])
choices = st.integers(0, 99)


@dataclass(frozen=True)
class Writing:
    codename: str
    target: str
    round: int | None
    borrowed: str
    han: int
    ending: str


@dataclass(frozen=True)
class Entry:
    seed: int
    writing: Writing
    sender: str
    moment: datetime
    round: int | None = None
    withdrawn: bool = False
    overrule: tuple[str, str | None] | None = None

    @property
    def mark(self):
        """Words that no other text has."""
        return prose(self.writing.han, self.seed)[:20]

    @property
    def text(self):
        w = self.writing
        return kill_post(w.borrowed + prose(w.han, self.seed) + w.ending, w.codename, w.target, w.round)


writings = st.builds(
    Writing,
    st.sampled_from(list(CODENAMES.values())),
    st.sampled_from(TARGETS),
    st.sampled_from([2, 2, 3, None]),
    st.sampled_from(["", "", OLD, STOLEN, SHARED, SHARED, CHECKED_IN]),
    st.sampled_from([60, 110, 160]),
    st.sampled_from(["", "", "", "——松风FY", "\n竹影", "那天北窗闲人和梅雪也在。"]),
)


@dataclass(frozen=True)
class Setting:
    """The facts that are no post's. `stranger` is the player behind a name in the check-in thread."""

    first_night: str = "2026-03-08"
    account_holder: str = "松风"
    role: str = "刺客"
    stranger: str | None = None
    checked_in: bool = True


def new_game(path, setting):
    game = Game.new(path, rules=RULES, referees=[REFEREE], first_night=setting.first_night)
    game.roster(text=ROSTER)
    game.player(setting.account_holder, accounts=ACCOUNTS[:1])
    game.player("梅雪", role=setting.role)
    game.check_in(CHECK_INS, read_as={"路人": setting.stranger} if setting.stranger else None)
    if not setting.checked_in:
        game.withdraw(check_in_of(game, "松风"), "记错了")
    return game


def check_in_of(game, alias):
    return next(row.number for row in game.check_ins().rows if row.alias == alias)


def overrule(game, number, word):
    game.overrule(number, word[0], "松风说老槐树可以作证", rule=word[1], announce=True)


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.setting = Setting()
        self.game = new_game(Path(self.folder.name, "played.fy"), self.setting)
        self.players_game = Game.restore(Path(self.folder.name, "player.fy"), self.game.copy().content)
        self.players_game.note("可疑", alias="荷露")
        self.entries, self.exits, self.seeds = {}, {}, iter(range(1000))
        self.marks, self.published_marks, self.published = set(), set(), {}

    def pick(self, choice, withdrawn=False):
        numbers = [number for number, entry in self.entries.items() if entry.withdrawn == withdrawn]
        return numbers[choice % len(numbers)]

    def has_posts(self):
        return any(not entry.withdrawn for entry in self.entries.values())

    def change(self, number, **facts):
        self.entries[number] = replace(self.entries[number], **facts)
        self.marks.add(self.entries[number].mark)
        return self.entries[number]

    @rule(writing=writings, sender=senders, moment=st.sampled_from(MOMENTS), honest=st.integers(0, 3))
    def enter(self, writing, sender, moment, honest):
        seed = next(self.seeds)
        writing = replace(writing, codename=CODENAMES[sender]) if honest else writing
        entry = Entry(seed, writing, sender, moment + timedelta(seconds=seed))
        try:
            taken = self.game.submit(entry.text, sender=sender, received=entry.moment, against=OUTSIDE)
        except TextkitError as error:
            if error.code != "round_unclear":
                raise
        else:
            self.entries[taken.post.number] = entry
            self.marks.add(entry.mark)

    @precondition(has_posts)
    @rule(choice=choices, sender=senders)
    def edit_sender(self, choice, sender):
        self.game.edit(number := self.pick(choice), sender=sender)
        self.change(number, sender=sender)

    @precondition(has_posts)
    @rule(choice=choices, moment=st.sampled_from(MOMENTS))
    def edit_time(self, choice, moment):
        number = self.pick(choice)
        entry = self.change(number, moment=moment + timedelta(seconds=next(self.seeds)))
        self.game.edit(number, received=entry.moment)

    @precondition(has_posts)
    @rule(choice=choices, round=st.none() | rounds)
    def edit_round(self, choice, round):
        self.game.edit(number := self.pick(choice), round=round, clear=[] if round else ["round"])
        self.change(number, round=round)

    @precondition(has_posts)
    @rule(choice=choices, writing=writings)
    def edit_text(self, choice, writing):
        number = self.pick(choice)
        self.game.edit(number, text=self.change(number, writing=writing, seed=next(self.seeds)).text)
        self.game.recheck(number, against=OUTSIDE)

    @precondition(has_posts)
    @rule(choice=choices)
    def withdraw(self, choice):
        self.game.withdraw(number := self.pick(choice), "记错了")
        self.change(number, withdrawn=True)

    @precondition(lambda self: any(entry.withdrawn for entry in self.entries.values()))
    @rule(choice=choices)
    def restore(self, choice):
        self.game.restore_post(number := self.pick(choice, withdrawn=True))
        self.change(number, withdrawn=False)

    @precondition(has_posts)
    @rule(
        choice=choices, word=st.sampled_from([("pass", None), ("fail", "old_post"), ("fail", "swap"), None])
    )
    def overrule(self, choice, word):
        number = self.pick(choice)
        if word:
            overrule(self.game, number, word)
        elif self.entries[number].overrule:
            self.game.drop_overrule(number)
        self.change(number, overrule=word)

    @rule(
        fact=st.sampled_from(
            [
                *(("first_night", night) for night in ("2026-03-08", "2026-03-09")),
                *(("account_holder", alias) for alias in ("松风", "梅雪")),
                *(("role", role) for role in ("刺客", "游侠")),
                *(("stranger", alias) for alias in ("竹影", "兰舟", None)),
                *(("checked_in", there) for there in (True, False)),
            ]
        )
    )
    def edit_setting(self, fact):
        name, value = fact
        if getattr(self.setting, name) == value:
            return
        self.setting = replace(self.setting, **{name: value})
        {
            "first_night": lambda: self.game.configure(night=value),
            "account_holder": lambda: self.game.player(value, accounts=ACCOUNTS[:1]),
            "role": lambda: self.game.player("梅雪", role=value),
            "stranger": lambda: self.game.read_as("路人", value),
            "checked_in": lambda: (
                self.game.check_in(CHECK_INS)
                if value
                else self.game.withdraw(check_in_of(self.game, "松风"), "记错了")
            ),
        }[name]()

    @rule(alias=players, round=rounds, cause=causes)
    def put_out_or_correct(self, alias, round, cause):
        if alias not in self.exits:
            self.game.out([alias], cause, round=round)
        elif self.exits[alias] != (round, cause):
            self.game.edit_exit(alias, round=round, cause=cause)
        self.exits[alias] = round, cause

    @precondition(lambda self: self.exits)
    @rule(choice=choices, never_happened=st.booleans())
    def revive(self, choice, never_happened):
        del self.exits[alias := list(self.exits)[choice % len(self.exits)]]
        self.game.remove_exit(alias) if never_happened else self.game.revive([alias])

    @precondition(has_posts)
    @rule(round=rounds, reveal=st.booleans())
    def publish(self, round, reveal):
        self.game.publish(round, reveal=reveal)
        standing = [p for p in self.game.posts(round) if p.status != "withdrawn" and not p.replaced_by]
        self.published[round] = len(standing)
        self.published_marks |= {self.entries[post.number].mark for post in standing}

    @rule()
    def take_in_a_copy(self):
        content = self.game.copy().content
        self.players_game.take_in(content)
        given = Game.restore(Path(self.folder.name, f"copy{next(self.seeds)}.fy"), content)
        assert seen_by_player(self.players_game) == seen_by_player(given)
        assert [note.text for note in self.players_game.notes()] == ["可疑"]

    @invariant()
    def there_is_a_next_step(self):
        assert self.game.tonight(now=MOMENTS[2]).steps

    @invariant()
    def nothing_secret_is_public(self):
        nights = [self.game.night(round) for round in (1, 2, 3)]
        assert all(len(night.posts) <= self.published.get(night.round, 0) for night in nights)
        told = "".join(repr(night.posts) + forum_text(replace(night, exits=())) for night in nights)
        assert [name for name in (*CODENAMES, *ACCOUNTS) if name in told] == []

        content = self.game.copy().content
        everything = (
            content.decode(errors="ignore")
            + told
            + repr((self.game.status(published_only=True), self.game.night(0)))
        )
        current = {entry.mark for entry in self.entries.values() if not entry.withdrawn}
        secret = self.marks - (self.published_marks & current)
        assert [words for words in (*secret, *ACCOUNTS) if words in everything] == []
        with closing(sqlite3.connect(":memory:")) as copy:
            copy.deserialize(content)
            rows = copy.execute("SELECT * FROM posts JOIN decisions ON post = number WHERE floor IS NULL")
            posts = repr(rows.fetchall())
        assert [alias for alias in CODENAMES if alias in posts] == []

    def teardown(self):
        with self.folder:
            fresh = new_game(Path(self.folder.name, "fresh.fy"), self.setting)
            live = sorted((e.moment, n) for n, e in self.entries.items() if not e.withdrawn)
            numbers = {}
            for _, number in live:
                entry = self.entries[number]
                numbers[number] = fresh.submit(
                    entry.text, sender=entry.sender, received=entry.moment, round=entry.round, against=OUTSIDE
                ).post.number
                if entry.overrule:
                    overrule(fresh, numbers[number], entry.overrule)
            for alias, (round, cause) in self.exits.items():
                fresh.out([alias], cause, round=round)
            same = {number: number for number in numbers.values()}
            for number, twin in numbers.items():
                played, entered = ruled(self.game.show(number), numbers), ruled(fresh.show(twin), same)
                differing = [pair for pair in zip_longest(played, entered) if pair[0] != pair[1]]
                assert not differing, f"post {number}: {differing}"


def seen_by_player(game):
    posts = (post for post in game.posts() if post.status != "withdrawn" and not post.replaced_by)
    known = {player.alias: player.known_han for player in game.status().players}
    return sorted((post.round, post.text, post.status) for post in posts), known


def ruled(post, numbers):
    findings = [
        (f.rule, f.status, f.measured, f.limit, f.penalty, f.remedy, f.spans) for f in post.ruling.findings
    ]
    links = numbers.get(post.replaces), numbers.get(post.replaced_by)
    verdict = post.status, post.summary, post.remedy, post.history[-1].penalty, post.overruled
    return (
        post.kind,
        post.round,
        links,
        post.sample,
        post.ruling.make_up,
        post.ruling.public,
        verdict,
        *findings,
    )


@pytest.mark.slow
def test_only_the_final_facts_count_and_nothing_leaks():
    # Shrinking would replay whole games for minutes on end.
    options = settings(
        max_examples=25,
        stateful_step_count=25,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(AnyOrder, settings=options)
