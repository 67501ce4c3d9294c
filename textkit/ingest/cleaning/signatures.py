"""Signatures in copied text, where only their place and their repetition give them away."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

# A vote or a post's header is never taken for a signature, however often it is repeated.
_GAME_WORDS = re.compile(
    r"[票投]\s*[:：]|^\s*(?:改?票|投)|改票|弃票|代号|[帖贴]杀|报[到道]|\w{2}FY", re.IGNORECASE | re.MULTILINE
)
_SENTENCE_END = tuple("。！？…”」）.!?~～")
_VOTE_LINE = re.compile(r"改?票\s*[:：].*\w")
_SHORT, _SHORTEST_MOTTO = 40, 8
_MOST_LINES = 4
_MOST_CHARACTERS = 200


def could_sign(text: str) -> bool:
    short = len(text) <= _MOST_CHARACTERS and text.strip().count("\n") < _MOST_LINES
    return bool(text.strip()) and short and not _GAME_WORDS.search(text)


def repeated(aliases: Sequence[str], texts: Sequence[str]) -> dict[int, int]:
    """For each floor that ends in the lines that end all its sender's floors: where they start."""
    floors_of = defaultdict(list)
    for index, alias in enumerate(aliases):
        floors_of[alias].append(index)
    starts = {}
    for alias, floors in floors_of.items():
        endings = [texts[index].rstrip().split("\n")[:0:-1][: _MOST_LINES + 1] for index in floors]
        shared = [same[0] for same in takewhile(lambda row: len(set(row)) == 1, zip(*endings, strict=False))]
        while shared and not could_sign("\n".join(shared)):
            shared.pop()
        # The same post sent twice shares its last lines too.
        length = len("\n".join(shared))
        if alias and shared and len({texts[index].rstrip()[-length - 20 : -length] for index in floors}) > 1:
            starts.update({index: len(texts[index].rstrip()) - length for index in floors})
    return starts


def known_from(aliases: Sequence[str], texts: Sequence[str], certain: Mapping[int, int]) -> dict[int, int]:
    """A signature found for certain on one floor is the same on its sender's others."""
    known = {aliases[index]: texts[index][start:].strip() for index, start in certain.items()}
    return {
        index: len(text.rstrip()) - len(known[alias])
        for index, (alias, text) in enumerate(zip(aliases, texts, strict=True))
        if known.get(alias) and text.strip().endswith(f"\n{known[alias]}")
    }


def _last_line(text: str) -> tuple[str, str] | None:
    """What stands above it, and a last line that could be a signature: Discuz leaves no blank above one."""
    body, _, last = text.rstrip().rpartition("\n")
    above = body.rpartition("\n")[2]
    is_short = could_sign(last) and len(last) <= _SHORT and not last.startswith("\u3000")
    return (body, last) if above.strip() and is_short else None


def may_end_in_one(text: str) -> bool:
    return _last_line(text) is not None


def under_short_replies(texts: Sequence[str]) -> dict[int, int]:
    """An unfinished line under a finished remark or a vote. Of a longer post a guess would cost too much."""
    starts = {}
    for index, text in enumerate(texts):
        if parts := _last_line(text):
            body, last = parts
            above = body.strip()
            finished = above.endswith(_SENTENCE_END) or _VOTE_LINE.fullmatch(above)
            clauses = [[len(run) for run in re.findall(r"\w+", line)] for line in (above, last)]
            is_verse = clauses[0] == clauses[1]
            is_remark = len(above) <= _SHORT and "\n" not in above and len(last.strip()) >= _SHORTEST_MOTTO
            if finished and is_remark and not is_verse and not last.endswith(_SENTENCE_END):
                starts[index] = len(body)
    return starts


def set_apart(texts: Sequence[str]) -> dict[int, int]:
    """Dvbbs leaves a blank line under a post, but none between a signature and the buttons."""
    page_leaves_blanks = any(re.search(r"\n[^\S\n]*\n\Z", text[-20:]) for text in texts)
    starts = {}
    for index, text in enumerate(texts):
        body, _, last = text.removesuffix("\n").rpartition("\n\n")
        if not body.strip() or not could_sign(last) or not last.rpartition("\n")[2].strip():
            continue
        previous = body.rstrip().rpartition("\n")[2]
        unindented = previous.startswith("\u3000") and not last.startswith("\u3000")
        unfinished = previous.endswith(_SENTENCE_END) and not last.rstrip().endswith(_SENTENCE_END)
        if unindented or unfinished or (page_leaves_blanks and "\n" not in last):
            starts[index] = len(body)
    return starts
