"""Who appears in the post: the list of aliases that some posts need, and real accounts that none may name."""

from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.post.results import Post
from textkit.referee.rules.schema import NamesRule
from textkit.referee.ruling import Finding, Status
from textkit.referee.signs.mentions import real_names_in
from textkit.text.names import find_aliases, match_name

_NOT_THIS_POST = ("quote", "reply", "replaced", "other_post", "furniture")
_SHORTEST_LIST = 3  # Two names may be only the target and the sender.


def check_names(case: Case) -> Iterator[Finding]:
    rule, post, facts = case.section.names, case.post, case.facts
    if rule is None or not case.lists_aliases:
        return
    players = [*facts.roster, *facts.out]
    if not players:
        yield case.finding("names", "not_checked", "没有给出玩家名单", limit=rule.count)
        return
    found = find_aliases(post.body, players, facts.suffix)
    in_title = find_aliases(post.title or "", players, facts.suffix)
    in_text = list(dict.fromkeys(alias for alias, _ in (*in_title, *found)))
    target = match_name(post.target, players, facts.suffix) if post.target else None
    if len({*in_text, target} - {None}) < rule.count:
        in_text = list(dict.fromkeys([*in_text, *_listed_outside_body(post, players, facts.suffix)]))
    names = [*in_text, target] if target and target not in in_text else in_text
    status, remark = _count_verdict(rule, len(names), len(in_text))
    if status != "pass" and rule.only_round and not post.round:
        remark += f"；帖里没写轮次，当作第 {rule.only_round} 轮"
    figure = f"出现 {len(names)} 个马甲，要求 {rule.count} 个{remark}"
    yield case.finding(
        "names",
        status,
        f"{figure}：{'、'.join(names)}" if names else figure,
        public=figure,
        measured=len(names),
        limit=rule.count,
        spans=case.in_original(span for _, span in found),
    )
    yield _killer_among(case, names)


def _listed_outside_body(post: Post, players: list[str], suffix: str | None) -> Iterator[str]:
    """A list above or below the text is set aside as a header, note or byline, and is in the post still."""
    for part in post.set_aside:
        if part.kind not in _NOT_THIS_POST:
            aliases = dict.fromkeys(alias for alias, _ in find_aliases(part.text, players, suffix))
            if len(aliases) >= _SHORTEST_LIST:
                yield from aliases


def _count_verdict(rule: NamesRule, named: int, without_header: int) -> tuple[Status, str]:
    if named == rule.count:
        return "pass", ""
    if without_header == rule.count:
        return "review", "；不算只写在帖头的被帖者则正好"
    if named > rule.count and not rule.exact:
        return "review", "；规则没有说可不可以多写"
    return "fail", ""


def _killer_among(case: Case, names: list[str]) -> Finding:
    facts = case.facts
    if not facts.killers:
        return case.finding("killer", "not_checked", "没有给出杀手名单", key="names")
    killers = [name for name in names if match_name(name, facts.killers, facts.suffix)]
    status: Status = "pass" if killers else "fail"
    message = f"有：{'、'.join(killers)}" if killers else "所写的马甲里没有杀手"
    public = "合要求" if killers else "不合要求"
    return case.finding("killer", status, message, public=public, measured=len(killers), limit=1, key="names")


def check_real_names(case: Case) -> Iterator[Finding]:
    post, facts = case.post, case.facts
    if not facts.real_names:
        if case.section.real_name:
            yield case.finding("real_name", "not_checked", "没有给出真身名单")
        return
    in_body = real_names_in(post.body, facts)
    in_header = real_names_in(
        "\n".join(filter(None, [post.title, post.codename, post.target, post.accused])), facts
    )
    in_asides = real_names_in("\n".join(part.text for part in post.set_aside), facts)
    names = list(dict.fromkeys(name for name, _ in (*in_body, *in_header, *in_asides)))
    status: Status
    if any(len(name) > 1 for name, _ in (*in_body, *in_header)):
        status, where = "fail", "出现了真身 ID"
    elif any(len(name) > 1 for name in names):
        status, where = "review", "正文以外出现了真身 ID，代发前须删去"
    else:
        status, where = "review" if names else "pass", "出现了只有一个字的真身 ID，也可能只是用到了这个字"
    yield case.finding(
        "real_name",
        status,
        f"{where}：{'、'.join(names)}" if names else "没有出现真身 ID",
        public={"fail": "出现了真身 ID", "review": "有一处须裁判先过目"}.get(status),
        measured=len(names),
        limit=0,
        spans=case.in_original(span for _, span in in_body),
    )
