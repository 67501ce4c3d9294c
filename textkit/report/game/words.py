"""The sentences about a game that the terminal and the page share. Most are for the referee alone."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from textkit.game.results import (
    ACTION_LABELS,
    CAUSE_LABELS,
    Archived,
    CheckIns,
    Decision,
    Exit,
    Identity,
    Overview,
    PostRecord,
    Score,
    Scorecard,
    StepAction,
    Stranger,
    TakenIn,
    ThreadImport,
)
from textkit.game.rounds.results import (
    CheckInProgress,
    GameSchedule,
    OwedPost,
    RoundTonight,
    RoundVote,
    ScheduledRound,
    VoteState,
)

STRANGERS_SHOWN = 20
VOTE_LABELS: dict[VoteState, str] = {
    "waiting": "未计票",
    "overtime": "平票，待加时",
    "undecided": "平票，待裁判决定",
    "done": "已计票",
}
STEP_LABELS: dict[StepAction, str] = {
    "roster": "导入名单",
    "check_in": "验报到帖",
    "open_round": "开始这一轮",
    "set_date": "定日期",
    "submit": "收帖",
    "record": "记帖",
    "review": "去复核",
    "confirm_overrule": "去确认",
    "return_post": "看这篇帖",
    "publish": "去公布",
    "out": "记为出局",
    "revive": "记为复活",
    "count_votes": "去计票",
    "overtime": "计加时票",
    "decide_tie": "去决定",
    "reveal": "去揭晓",
    "archive": "存入文库",
}


def joined(parts: Iterable[object], between: str = "，") -> str:
    """Leaves out what is empty."""
    return between.join(str(part) for part in parts if part)


def day(when: date) -> str:
    return f"{when.month} 月 {when.day} 日"


def moment(when: datetime) -> str:
    return f"{day(when)} {when:%H:%M:%S}".removesuffix(":00")


def round_name(round: int) -> str:
    return f"第 {round} 轮" if round else "报到"


def stage(game: Overview) -> str:
    if game.revealed:
        return "已揭晓"
    rounds = "、".join(map(str, filter(None, game.open_rounds))) or game.round
    return f"第 {rounds} 轮" if rounds else "报到中"


def file_name(game: Overview, what: str) -> str:
    title = re.sub(r'[\\/:*?"<>|\s]', "", game.title)[:40]
    return joined((title, round_name(game.round).replace(" ", ""), what), "-") + ".fy"


def fate(exit: Exit) -> str:
    return f"第 {exit.round} 轮{CAUSE_LABELS[exit.cause]}出局" if exit.cause else "复活"


def exit_line(exit: Exit) -> str:
    """A player who is back may have been revived, or never have been out."""
    return f"{exit.alias}：{fate(exit) if exit.cause else '回到场上'}"


def withheld(count: int) -> str:
    return f"有 {count} 篇没有通过、还没有公布或公布之后改过，不在其中。"


def identity(who: Identity) -> str:
    labelled = {"代号": who.codenames, "真身": who.accounts}
    lists = (f"{label} {'、'.join(names)}" for label, names in labelled.items() if names)
    return joined((who.role, *lists), " · ")


def codename_and_target(codename: str | None, target: str | None) -> str:
    return joined((codename, target and f"→ {target}"), " ")


def post_names(post: PostRecord) -> str:
    """A style sample is aimed at nobody."""
    return codename_and_target(post.ruling.post.codename, None if post.sample else post.ruling.post.target)


def deadlines(round: RoundTonight) -> str:
    due = round.due and f"{moment(round.due)} 前交帖"
    return joined((due, round.late_until and f"最迟 {moment(round.late_until)}"))


def owed(post: OwedPost) -> str:
    length = post.length and f"{post.length} 字以上"
    return joined((f"补 {post.number} 号帖", length, post.by and f"{moment(post.by)} 前"))


def tie(vote: RoundVote) -> str:
    return f"{'、'.join(vote.tied)}里出 {vote.open_seats} 人"


def vote_terms(vote: RoundVote) -> str:
    if vote.tied:
        return tie(vote)
    return joined((f"票 {vote.votes_each} 出 {vote.seats}", vote.closes and f"{moment(vote.closes)} 截止"))


def planned(round: ScheduledRound) -> str:
    votes = f"票 {round.votes_each} 出 {round.seats}"
    posts = "、".join(round.posts) or "不出帖"
    return joined((round.night and day(round.night), posts, votes, round.changed and "改过"), " · ")


def open_rounds(schedule: GameSchedule) -> str:
    rounds = "、".join(str(round.round) for round in schedule.rounds if round.state == "open")
    return f"已记下，第 {rounds} 轮进行中。" if rounds else "已记下，现在没有进行中的轮次。"


def check_in_gaps(progress: CheckInProgress) -> Iterator[tuple[str, str]]:
    """Each line with the status whose look it takes."""
    for look, label, aliases in (
        ("review", "待复核", progress.to_review),
        ("fail", "不通过", progress.failed),
        ("fail", "未报到", progress.missing),
        ("review", "楼没有读全，还没见到", progress.unseen),
    ):
        if aliases:
            yield look, f"{label} {len(aliases)} 人：{'、'.join(aliases)}"


def check_in_count(table: CheckIns) -> str:
    return f"{len(table.rows)} 人报到，{sum(row.status == 'pass' for row in table.rows)} 人通过"


def post_facts(post: PostRecord) -> list[str]:
    arrival = post.received and f"{moment(post.received)} {'贴出' if post.from_forum else '收到'}"
    facts = (post.round and round_name(post.round), post.sender and f"出帖者：{post.sender}", arrival)
    return [fact for fact in facts if fact]


def post_marks(post: PostRecord) -> list[str]:
    marks = {
        "文风样本，不杀人": post.sample,
        f"取代 {post.replaces} 号": post.replaces,
        f"已被 {post.replaced_by} 号取代": post.replaced_by,
        "已公布": post.published,
    }
    return [mark for mark, applies in marks.items() if applies]


def decision(step: Decision) -> str:
    reason = step.reason and f"　理由{'（公开）' if step.announced else ''}：{step.reason}"
    return f"{moment(step.at.replace(second=0))} {ACTION_LABELS[step.action]}　{step.summary}{reason}"


def thread_import(thread: ThreadImport) -> str:
    counts = {
        "新收": thread.added,
        "编辑后更新": thread.edited,
        "此前已收": thread.already_there,
        "裁判发的不收": thread.by_referee,
        "没有文字": thread.empty,
        "不在名单里": sum(stranger.floors for stranger in thread.strangers),
    }
    return f"共 {thread.floors} 楼：{joined(n and f'{label} {n} 楼' for label, n in counts.items())}。"


def strangers_shown(thread: ThreadImport) -> list[Stranger]:
    """Those who look like a player come first."""
    return sorted(thread.strangers, key=lambda stranger: stranger.near is None)[:STRANGERS_SHOWN]


def first_guess(score: Score) -> str:
    from textkit.report.style.words import percent

    return f"猜的是{score.guessed}（{percent(score.probability)}）"


def scorecard_lines(card: Scorecard) -> list[str]:
    if not card.scores:
        return ["没有可以计分的猜测：揭晓之前猜过的帖才计分。"]
    return [
        f"{len(card.scores)} 篇里第一次就猜中 {card.right} 篇；按当时给的概率应中 {card.expected:.1f} 篇，"
        f"瞎猜约中 {card.by_chance:.1f} 篇。",
        f"作者在前三名的 {card.in_top_three} 篇，在嫌疑名单里的 {card.in_shortlist} 篇；"
        f"按最后一次算，猜中 {card.right_at_last} 篇。",
    ]


def archived(done: Archived) -> str:
    others = (
        done.chats and f"发言 {done.chats} 份",
        done.already_there and f"另有 {done.already_there} 篇此前已在库里",
        done.removed and f"撤回或更正过的 {done.removed} 篇已从库里拿掉",
    )
    return joined((f"入库 {done.added} 篇", *others)) + "。"


def taken_in(taken: TakenIn) -> str:
    counts = {
        "新帖 {} 篇": taken.added,
        "有改动的帖 {} 篇": taken.updated,
        "撤下的帖 {} 篇": taken.withdrawn,
        "发言 {} 楼": taken.floors,
        "出局和复活 {} 条": len(taken.exits),
    }
    news = joined(count and words.format(count) for words, count in counts.items())
    return f"已收下：{news}。笔记和猜测都还在。" if news else "这份副本里没有新的东西。"
