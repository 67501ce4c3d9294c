"""The demo's night, short enough to read in one go."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from textkit.demo.play import PlayThrough
from textkit.report.marks import STATUS_MARKS
from textkit.report.style.words import percent
from textkit.report.terminal import STATUS_STYLES, indented, literal
from textkit.report.votes.terminal import render_tally

SUSPECTS_SHOWN = 2
CLUES_SHOWN = 3
# Below this, a guess is shown with the reasons for its doubt.
SURE = 0.9


def render_demo(night: PlayThrough) -> RenderableType:
    acts: dict[str, Iterable[RenderableType]] = {
        "一、报到": _check_ins(night),
        "二、裁判验帖": _rulings(night),
        "三、玩家按文风猜人，再揭晓": _guesses(night),
        "四、计票": [render_tally(night.tally, brief=True)],
    }
    return Group(
        literal(f"演示局：{len(night.check_ins)} 个人，第 {night.round} 轮。下面的结果都是现算的。", "bold"),
        literal(night.notice, "dim"),
        *(line for title, lines in acts.items() for line in (literal(f"\n━━ {title}", "bold cyan"), *lines)),
    )


def _mark(status: str, text: str) -> Text:
    return Text.assemble(literal(f"{STATUS_MARKS[status]} ", STATUS_STYLES[status]), literal(text))


def _check_ins(night: PlayThrough) -> Iterator[RenderableType]:
    marks = [_mark(one.ruling.status, f"{one.writer} {one.ruling.counts.han} 字") for one in night.check_ins]
    for start in range(0, len(marks), 4):
        yield Text("　").join(marks[start : start + 4])


def _rulings(night: PlayThrough) -> Iterator[RenderableType]:
    for post in night.posts:
        ruling, parts = post.ruling, post.ruling.post
        what = f"{parts.codename}《{parts.title}》杀{parts.target}，{ruling.counts.han} 字"
        yield _mark(ruling.status, f"{what}　{ruling.summary}")
        for finding in ruling.findings:
            if finding.status in ("fail", "review"):
                lines = (finding.message, *finding.evidence, f"处理：{finding.remedy}")
                yield from (indented(line, 4) for line in lines)
    expelled = f"；{'、'.join(night.expelled)}被判出局" if night.expelled else ""
    yield literal(f"结果：{'、'.join(night.struck)}被帖杀{expelled}。", "bold")


def _guesses(night: PlayThrough) -> Iterator[RenderableType]:
    for hand, reveal in zip(night.guesses.hands, night.reveals, strict=True):
        found = hand.attribution
        leaders = "，".join(
            f"{one.author} {percent(one.probability)}" for one in found.ranking[:SUSPECTS_SHOWN]
        )
        truth = f"其实是{reveal.writer}" + ("" if reveal.place == 1 else f"，排在第 {reveal.place}")
        yield _mark("pass" if reveal.place == 1 else "fail", f"{reveal.codename}：{leaders}　→ {truth}")
        if clues := [clue.label for evidence in found.evidence[:1] for clue in evidence.supporting]:
            yield indented(f"像的地方：{'；'.join(clues[:CLUES_SHOWN])}", 4, "dim")
        if found.ranking[0].probability < SURE:
            yield from (indented(notice.message, 4, "dim") for notice in found.notices)
