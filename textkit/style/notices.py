"""What the reader must be told before trusting an answer."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from textkit.style.examination import Examination, Omissions
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.profiles import Profile
from textkit.style.results import TRACK_LABELS, Notice, Track

_SHORT_POST: dict[Track, int] = {"prose": 200, "free_verse": 100, "classical": 28}
_SHORT_KNOWN: dict[Track, int] = {"prose": 250, "free_verse": 200, "classical": 100}
# A poem is often set without marks, and hides nothing by it.
_USUAL_LEVEL: dict[Track, Level] = {
    "prose": Level.MARKS,
    "free_verse": Level.MARKS,
    "classical": Level.PAUSES,
}
_MOSTLY_CHAT = 0.9
_MOST_NAMED = 6
_HIDDEN = {
    Level.WORDS: "帖子几乎没有标点，像是有意藏起来了；已改用只看字词的模型，把握相应降低。",
    Level.PAUSES: "帖子的标点几乎只有一种，像是有意藏起来了；已改用不看标点种类的模型，把握相应降低。",
}


def listed(aliases: Iterable[str]) -> str:
    names = list(aliases)
    return "、".join(names[:_MOST_NAMED]) + (f"等 {len(names)} 人" if len(names) > _MOST_NAMED else "")


def about_removed(removed: Omissions) -> Iterator[Notice]:
    if removed.shared:
        owners = listed(alias for alias, _ in removed.shared.most_common())
        found = f"帖子里有 {removed.shared.total()} 字与{owners}的已知文字相同"
        yield Notice("shared_passage", f"{found}，已略去：谁都可以照抄，不算证据。")
    if removed.archived:
        found = f"帖子里有 {removed.archived} 字与往届的存档相同"
        yield Notice("archived_passage", f"{found}，已略去：谁都可以照抄，不算证据。")
    if removed.quotes:
        yield Notice("quotes_removed", f"已略去 {removed.quotes} 处引用的回复。")
    if removed.names:
        yield Notice("names_removed", f"已略去 {removed.names} 处马甲或代号。")


def about_post(post: Sample, level: Level, track: Track) -> Iterator[Notice]:
    if post.han < _SHORT_POST[track]:
        yield Notice("short_post", f"帖子只有 {post.han} 个可用的汉字，太短，结果只能作参考。")
    if level < _USUAL_LEVEL[track]:
        yield Notice("punctuation_hidden", _HIDDEN[level])


def _about_players(players: list[Profile], post: Sample, track: Track) -> Iterator[Notice]:
    groups = {
        (
            "other_genre",
            f"没有{TRACK_LABELS[track]}可比，只能拿别的体裁来比，把握已调低；排名靠后不等于清白。",
        ): [p for p in players if not p.in_genre],
        ("short_known", f"的已知文字不到 {_SHORT_KNOWN[track]} 字，既难认定也难排除。"): [
            p for p in players if p.sample.han < _SHORT_KNOWN[track]
        ],
        ("other_register", "的已知文字几乎都是聊天式的短句，比对会差一些，概率里已计入。"): [
            p for p in players if p.sample.chat_han > _MOSTLY_CHAT * p.sample.han and not post.chat_han
        ],
        ("known_punctuation_hidden", "的已知文字几乎不用或只用一种标点，比对时没有看标点种类。"): [
            p for p in players if p.level < _USUAL_LEVEL[track]
        ],
        ("script_differs", "的已知文字与帖子繁简不同；已一律转成简体再比，繁简不算证据。"): [
            p for p in players if p.sample.traditional != post.traditional
        ],
    }
    for (code, message), group in groups.items():
        if group:
            yield Notice(code, f"{listed(player.alias for player in group)}{message}")
    twins = defaultdict(list)
    for player in players:
        twins[player.sample.han, player.sample.folded.strip()[:300]].append(player.alias)
    for aliases in twins.values():
        if len(aliases) > 1:
            yield Notice("identical_known", f"{listed(aliases)}的已知文字相同，无法区分；请核对是否放错了。")


def notices(case: Examination, candidates: Collection[str], unknown: Collection[str]) -> Iterator[Notice]:
    yield from about_removed(case.removed)
    if case.post is None:
        yield Notice(
            "nothing_left", "略去之后帖子没有剩下文字，无从判断；请核对是否把帖子本身放进了已知文字。"
        )
    else:
        yield from about_post(case.post, case.level, case.profiles.track)
        players = [player for player in case.profiles.players if player.alias in candidates]
        yield from _about_players(players, case.post, case.profiles.track)
    if unknown:
        yield Notice("unknown_players", f"{listed(unknown)}没有可用的已知文字，无法判断，不等于清白。")
    if len(candidates) == 1:
        yield Notice("one_candidate", "只有一位候选人，概率主要来自“作者就在名单里”这个前提，而不是文风。")


def about_pair(forward: Examination, backward: Examination) -> Iterator[Notice]:
    """For two posts, each weighed against the other."""
    there, back = forward.removed, backward.removed
    if shared := max(there.shared.total(), back.shared.total()):
        yield Notice("shared_passage", f"两帖有 {shared} 字相同，已略去：谁都可以照抄，不算证据。")
    yield from about_removed(Omissions(there.quotes + back.quotes, there.names + back.names, Counter()))
    if forward.post is None or backward.post is None:
        return
    for name, post, case in (("第一帖", backward.post, backward), ("第二帖", forward.post, forward)):
        for notice in about_post(post, case.level, case.profiles.track):
            yield Notice(notice.code, notice.message.replace("帖子", name, 1))
    if not all(case.profiles.players[0].in_genre for case in (forward, backward)):
        yield Notice("other_genre", "两帖体裁不同，文风难以比较，把握已调低。")
    if forward.post.traditional != backward.post.traditional:
        yield Notice("script_differs", "两帖繁简不同；已一律转成简体再比，繁简不算证据。")
