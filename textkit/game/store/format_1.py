"""From format 1, which kept each ruling as it was made and no record of what had been published.

Every verdict stays as the referee saw it, until a fact that it depends on is changed.
"""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from textkit.game.posts.resubmission import wording
from textkit.game.publishing.night import publish_round
from textkit.game.results import Decision
from textkit.game.rulings.evidence import FOUND_BEFORE, found_texts, source_id
from textkit.game.rulings.judging import checks_said, circumstances, ruling_on
from textkit.game.rulings.rework import rework
from textkit.game.store.facts import Overrule, PostFacts
from textkit.game.store.kept_post import Derived, KeptPost
from textkit.game.store.state import State, stored_time
from textkit.game.store.stored_json import pack, unpack
from textkit.referee.post.overrides import Overrides
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.ruling import STATUS_LABELS, Finding
from textkit.storage import DamagedError, insert, run_script

_UNCHANGED = (
    "game",
    "nights",
    "referees",
    "players",
    "codenames",
    "accounts",
    "exits",
    "guesses",
    "suspects",
)
_SHARES = ("plagiarism", "old_post")
_Row = dict[str, Any]


def migrate(db: sqlite3.Connection, schema: str) -> None:
    db.row_factory = sqlite3.Row
    old: dict[str, list[_Row]] = {}
    for table in (*_UNCHANGED, "floors", "posts", "decisions"):
        old[table] = [dict(row) for row in db.execute(f"SELECT * FROM {table} ORDER BY rowid")]
        db.execute(f"DROP TABLE {table}")
    run_script(db, schema)
    try:
        _fill(db, old)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise DamagedError from error
    state = State(db)
    for kept in state.posts.values():
        _facts_from_history(state, kept)
    rework(state, {}, trust_rulings=True)
    for kept in state.posts.values():
        if kept.live:
            _through_todays_gate(state, kept)
        kept.save()
    _mark_rounds(state)


def _fill(db: sqlite3.Connection, old: dict[str, list[_Row]]) -> None:
    for table in _UNCHANGED:
        for row in old[table]:
            insert(db, table, **row)
    check_ins = {row["floor"] for row in old["posts"]}
    for row in old["floors"]:
        insert(db, "floors", **row, poster=row["alias"], checking_in=row["id"] in check_ins)
    rulings = {row["post"]: row["ruling"] for row in old["decisions"] if row["ruling"]}
    floor_texts = {row["id"]: row["text"] for row in old["floors"]}
    for row in old["posts"]:
        facts = PostFacts(
            received=row["received"] and stored_time(row["received"]),
            from_forum=bool(row["from_forum"]),
            overrides=Overrides(kind=CHECK_IN if row["kind"] == CHECK_IN else None),
            presumed_round=row["round"],
            replaces=row["replaces"],
            separate=row["replaces"] is None,
            make_up=True if row["make_up"] and row["replaces"] is None else None,
            due=row["due"] and stored_time(row["due"]),
            joined=row["floor"] is not None and row["text"].endswith("\n" + floor_texts[row["floor"]]),
            pinned=True,
        )
        # The end of a game copied each sender into `writer`, where a later correction would not reach it.
        copied = old["game"][0]["revealed"] and row["writer"] == row["sender"]
        insert(
            db,
            "posts",
            **{column: row[column] for column in ("number", "sender", "floor", "text", "parts")},
            writer=None if copied else row["writer"],
            facts=pack(facts),
            derived=pack(Derived(kind=row["kind"], round=row["round"], replaces=row["replaces"])),
            ruling=rulings[row["number"]],
        )
    for row in old["decisions"]:
        decision = unpack(Decision, row["decision"])
        row["decision"] = pack(replace(decision, overruled=decision.action == "overruled"))
        insert(db, "decisions", **row)


def _facts_from_history(state: State, kept: KeptPost) -> None:
    kept.set_ruling(kept.ruling)
    if kept.status == "withdrawn":
        kept.change(withdrawn=kept.decision.reason)
    last = next((step for step in reversed(kept.history) if step.status != "withdrawn"), None)
    if last and last.overruled and state.keeper == "referee":
        passes = last.status == "pass"
        word = Overrule(
            "pass" if passes else "fail", last.failed, last.reason, last.announced, checks_said(kept)
        )
        kept.change(overrule=word)
    if (reuse := kept.ruling.reuse) is None:
        # A referee's copy brought its rulings without their evidence.
        kept.change(given=state.keeper != "referee" and kept.text == kept.parts.body)
        return
    in_game = set(map(source_id, state.posts.values()))
    outside = [
        replace(match, source_id=match.source_id.removesuffix(FOUND_BEFORE))
        for match in reuse.matches
        if match.source_id not in in_game
    ]
    # The library that tied an author to the sender is not at hand, but the ruling shows that it did.
    sender = (kept.sender,) if kept.sender else ()
    kept.change(
        found=found_texts(kept, outside, lambda match: sender if match.own else ()),
        struck=tuple(wording(match.text) for match in reuse.matches if match.struck),
        compared=max(reuse.searched - kept.number + 1, bool(outside)),
    )


def _through_todays_gate(state: State, kept: KeptPost) -> None:
    """The public wording of an old ruling may name the sender, so it is written again."""
    old, fresh = kept.ruling, ruling_on(state, kept, circumstances(state, kept, []), None)
    if state.keeper != "referee":
        kept.set_ruling(replace(old, public=fresh.public))
        return
    today = {(finding.rule, finding.status): finding for finding in fresh.findings}

    def reworded() -> Iterator[Finding]:
        for finding in old.findings:
            if finding.rule in _SHARES:
                yield replace(finding, evidence=(), details=finding.evidence)
            elif same := today.get((finding.rule, finding.status)):
                yield replace(finding, public_message=same.public_message, evidence=same.evidence)
            else:
                label = STATUS_LABELS[finding.status]
                yield replace(finding, public_message=label, evidence=(), details=finding.evidence)

    kept.set_ruling(replace(old, heading=fresh.heading, public=fresh.public, findings=tuple(reworded())))


def _mark_rounds(state: State) -> None:
    """A round was published if somebody went out in it by a post or by the vote, or the game has ended."""
    if state.keeper != "referee":
        return
    standing = [kept for kept in state.posts.values() if kept.live]
    voted = {exit.round for exit in state.gone.values() if exit.cause == "voted"}
    killed = {(exit.alias, exit.round) for exit in state.exits if exit.cause == "killed"}
    played = {
        k.round for k in standing if k.round and (k.round in voted or (state.target_of(k), k.round) in killed)
    }
    last = max((kept.round for kept in standing), default=-1) if state.revealed else max(played, default=-1)
    for round in range(last + 1):
        publish_round(state, round)
