"""Is the post Chinese literature of a permitted genre? Apart from language, these are the referee's call."""

from collections.abc import Iterator, Sequence

from textkit.referee.checks.case import Case
from textkit.referee.ruling import Finding, Status
from textkit.referee.signs.language import Suspicion, figure_signs, foreign_signs
from textkit.referee.signs.manner import argument_signs, chatter_signs, exposition_signs
from textkit.text.spans import Span, merged

# The scores from which signs are worth the referee's time; docs/figures.md gives their false alarms.
NOTABLE_FIGURES = 0.4
NOTABLE_MANNER = 0.55
_GENRE_SIGNS = {"议论文": argument_signs, "说明文": exposition_signs, "口水文": chatter_signs}


def check_language(case: Case) -> Iterator[Finding]:
    rule = case.section.language
    if rule is None or not case.post.body:
        return
    foreign, figures = foreign_signs(case.post.body), figure_signs(case.post.body)
    status: Status = "pass"
    remarks, shown = [], []
    if foreign.score > min(rule.review_above, rule.fail_above) / 100:
        status = "fail" if foreign.score > rule.fail_above / 100 else "review"
        remarks.append(
            f"外文占 {foreign.score:.1%}，超过 {rule.review_above}% 须复核，上限 {rule.fail_above}%"
        )
        shown.append(foreign)
    if figures.score >= NOTABLE_FIGURES:
        status = "review" if status == "pass" else status
        remarks.append("有数字帖的迹象")
        shown.append(figures)
    yield case.finding(
        "language",
        status,
        "；".join(remarks) or "是中文，没有数字帖的迹象",
        measured=foreign.score,
        limit=rule.fail_above / 100,
        spans=_spans(case, shown),
        evidence=_labels(shown),
        details=_examples(shown),
    )


def check_genre(case: Case) -> Iterator[Finding]:
    rule = case.section.genre
    if rule is None or not rule.forbidden or case.post.genre != "prose":
        return
    suspicions = {genre: _GENRE_SIGNS[genre](case.post.body) for genre in rule.forbidden}
    suspected = {
        genre: suspicion for genre, suspicion in suspicions.items() if suspicion.score >= NOTABLE_MANNER
    }
    shown = list(suspected.values())
    unseen = f"程序认不出体裁，只是没有数到{'、'.join(suspicions)}的套话"
    yield case.finding(
        "genre",
        "review" if suspected else "not_checked",
        f"有{'、'.join(suspected)}的迹象" if suspected else f"{unseen}；请自己读一遍",
        public=None if suspected else "由裁判认定",
        spans=_spans(case, shown),
        evidence=_labels(shown),
        details=_examples(shown),
    )


def _labels(suspicions: Sequence[Suspicion]) -> list[str]:
    return [sign.label for suspicion in suspicions for sign in suspicion.signs]


def _examples(suspicions: Sequence[Suspicion]) -> list[str]:
    words = [word for suspicion in suspicions for sign in suspicion.signs for word in sign.examples]
    return [f"例如：{'、'.join(words)}"] if words else []


def _spans(case: Case, suspicions: Sequence[Suspicion]) -> list[Span]:
    return case.in_original(merged(span for r in suspicions for sign in r.signs for span in sign.spans))
