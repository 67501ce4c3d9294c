"""What a game's keeper alone may read: the signs of a teammate's hand, and a player's notes."""

from collections.abc import Iterator

from textkit.game.guessing.results import GuessNotes, PostSign, TeamCheck
from textkit.report.html import render

SECRET = "这里有出帖者和队友的名字，不要公开。"


def summary(check: TeamCheck) -> str:
    if not check.posts:
        return f"第 {check.round} 轮没有可以比的帖。"
    verdicts = [each.verdict for each in check.posts]
    counted = (("teammate", "更像队友"), ("sender", "更像本人"), ("unsure", "看不出"))
    found = (f"{verdicts.count(verdict)} 篇{words}" for verdict, words in counted if verdict in verdicts)
    return f"第 {check.round} 轮查了 {len(verdicts)} 篇：{'，'.join(found)}。"


def heading(post: PostSign) -> str:
    return f"{post.number} 号{post.kind}" + (f"（{post.codename}）" if post.codename else "")


def fragment(check: TeamCheck) -> str:
    return render("style_team.html", check=check, summary=summary(check), heading=heading, secret=SECRET)


def note_lines(notes: GuessNotes) -> Iterator[str]:
    if notes.exclude:
        yield f"排除：{'、'.join(notes.exclude)}"
    if notes.shared:
        yield f"由别人代写：{'、'.join(notes.shared)}"
    yield from (f"猜想：{alias}是{name}" for alias, name in notes.hunches.items())
