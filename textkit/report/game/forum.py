"""A round's rulings and posts, and who is in, for the forum. They hold what the result holds, no more."""

from collections.abc import Iterator

from textkit.game.results import CAUSE_LABELS, STANDING_LABELS, Announcement, Night, Overview, PostText, Texts
from textkit.referee.rules.kinds import SECTION_OF
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.game import words
from textkit.report.marks import STATUS_MARKS
from textkit.report.ruling.forum import forum_ruling

_AIMS = {"identify": "还魂", "rescue": "救", "doctor": "救"}


def forum_text(night: Night, markup: Markup = "plain") -> str:
    what = f"第 {night.round} 轮验帖结果" if night.round else "报到情况"
    blocks = [styled(f"{night.title}　{what}".strip(), markup, bold=True)]
    if night.round:
        blocks += [_post(post, markup) for post in night.posts] or ["本轮还没有帖。"]
    else:
        blocks.append("\n".join(line for post in night.posts for line in _check_in(post, markup)))
    if night.missing:
        blocks.append(styled(f"未报到：{'、'.join(night.missing)}", markup, colour=STATUS_COLOURS["fail"]))
    if exits := [f"{exit.alias}（{CAUSE_LABELS[exit.cause]}）" for exit in night.exits if exit.cause]:
        blocks.append(styled(f"本轮出局：{'、'.join(exits)}", markup))
    return "\n\n".join(filter(None, blocks))


def post_text(post: PostText, round: int, markup: Markup = "plain") -> str:
    """Under one kind of header whoever wrote it, which a player's `record` reads back."""
    aim = _AIMS.get(SECTION_OF[post.kind], "杀")
    fields = {"代号": post.codename, aim: post.target}
    header = f"【第{round}轮{post.kind}】" + "　".join(
        f"{key}：{name}" for key, name in fields.items() if name
    )
    if post.accused:
        header += f"\n被指认人：{post.accused}"
    title = post.title and styled(f"《{post.title}》", markup)
    return words.joined((styled(header, markup, bold=True), title, styled(post.body, markup)), "\n\n")


def posts_text(texts: Texts, markup: Markup = "plain") -> str:
    return "\n\n\n".join(post_text(post, texts.round, markup) for post in texts.posts)


def standing_text(game: Overview, markup: Markup = "plain") -> str:
    """Who is in and who is out. `game` should hold only what is published."""
    living = sorted(player.alias for player in game.players if not player.exit)
    gone: dict[int, list[str]] = {}
    for player in sorted(game.players, key=lambda player: player.alias):
        if player.exit and player.exit.cause:
            gone.setdefault(player.exit.round, []).append(
                f"{player.alias}（{CAUSE_LABELS[player.exit.cause]}）"
            )
    lines = [f"在场 {len(living)} 人：{'、'.join(living)}"]
    lines += (f"第 {round} 轮出局：{'、'.join(gone[round])}" for round in sorted(gone))
    heading = styled(words.joined((game.title, words.stage(game)), "　"), markup, bold=True)
    return "\n".join([heading, *(styled(line, markup) for line in lines)])


def _post(post: Announcement, markup: Markup) -> str:
    text = forum_ruling(post.heading, post.findings, markup, post.overruled)
    if post.sender and post.sender.alias:
        text += "\n" + styled(f"出帖者：{post.sender.alias}", markup)
    return text


def _check_in(post: Announcement, markup: Markup) -> Iterator[str]:
    mark = styled(STATUS_MARKS[post.status], markup, colour=STATUS_COLOURS[post.status])
    yield f"{mark} " + styled(f"{post.alias}　{post.han} 字　{STANDING_LABELS[post.status]}", markup)
    yield from (styled(f"　　{line}", markup) for line in (*problems(post), *remedies(post)))


def problems(post: Announcement) -> list[str]:
    doubted = [f"{f.label}：{f.public_message}" for f in post.findings if f.status in ("fail", "review")]
    return [post.overruled] if post.overruled else doubted


def remedies(post: Announcement) -> list[str]:
    return list(dict.fromkeys(finding.remedy for finding in post.findings if finding.remedy))
