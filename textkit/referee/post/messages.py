"""The sender's other messages or floors: each continues the post, corrects its header, or is talk."""

import re
from dataclasses import replace

from textkit.referee.post import margins
from textkit.referee.post.header import Rank
from textkit.referee.post.line_reader import REACH, LineReader, Margin
from textkit.referee.post.lines import PostLine, body_of, messages_of, size_of
from textkit.text.genre import is_classical_line
from textkit.text.han import han_only

_LONGEST_TALK = 60
_CONTINUED = re.compile(r"\W?(?:续|接上|接前)")
_PART_MARK = re.compile(r"[(\[【]?(?:[1-9]/[2-9]|接上[文条面]?|接前|续)[)\]】:]")
_ASKS_FOR_TARGET = re.compile("[换改]|出局|[杀帖贴救]谁|已经死")
_SHORTEST_DRAFT = 40
_PIECE = 4  # Han characters in a row


def split_part_marks(lines: list[PostLine]) -> list[PostLine]:
    """The lines again, with a (2/3) or 接上 that opens a message set aside."""
    messages = messages_of(lines)
    for message in messages if len(messages) > 1 else ():
        if mark := _PART_MARK.match(message[0].folded):
            message[:1] = [piece for piece in message[0].split(mark.end()) if piece.text]
            message[0].aside = "talk"
    return [line for message in messages for line in message]


def mark_messages(lines: list[PostLine], reader: LineReader, *, is_chat: bool) -> None:
    if len(messages_of(lines)) < 2:
        return
    _mark_replaced(messages_of(lines), reader)
    messages = messages_of(body_of(lines))
    if not messages:
        return
    main = messages.index(max(messages, key=size_of)) if is_chat else 0
    answered = False
    for index, message in enumerate(messages):
        first, size = message[0], size_of(message)
        answered |= index > main and first.answered
        if index == main or (size > _LONGEST_TALK and (is_chat or not answered)):
            continue
        if is_chat and index > main and len(message) == 1:
            _read_as_answer(first, reader)
        if len(message) == 1 and reader.margin(first, at_foot=index > main).mark(first):
            continue
        # Once others have replied, the referee's next floor is seldom more of the post.
        if not is_chat and answered and not _CONTINUED.match(first.folded):
            corrects = any(
                reader.header(line).fits and reader.header(line).corrects for line in message[:REACH]
            )
            margin = Margin("header" if corrects else "reply", guessed=size > _LONGEST_TALK)
        elif (index < main or len(message) > 1) and any(reader.header(line).fits for line in message[:REACH]):
            continue
        elif _is_talk(message, reader, answered) and not (
            0 < index < main and _is_title(first, messages[index - 1])
        ):
            margin = Margin("talk", guessed=size > 12)
        else:
            continue
        for line in message:
            margin.mark(line)


def _mark_replaced(messages: list[list[PostLine]], reader: LineReader) -> None:
    """A text that is sent again, mended or not, counts once. Its header may not have been sent again."""
    later: set[str] = set()
    for message in reversed(messages):
        text = [line for line in body_of(message) if not reader.header(line).fits]
        han = han_only("".join(line.folded for line in text))
        if len(han) < _SHORTEST_DRAFT:
            continue
        pieces = {han[start : start + _PIECE] for start in range(len(han) - _PIECE + 1)}
        if len(pieces & later) > 0.7 * len(pieces):
            for line in text:
                Margin("replaced", guessed=True).mark(line)
        later |= pieces


def _read_as_answer(line: PostLine, reader: LineReader) -> None:
    """A bare name is the new target if it follows 换个人 or 换谁."""
    header = reader.header(line)
    is_name = len(header.players) == 1 and header.spare <= 3 and not re.search("[?吗]", line.folded)
    if is_name and _ASKS_FOR_TARGET.search(line.prompt):
        reader.read_as(line, replace(header, corrects=True, fits=True, title=None, title_rank=Rank.NONE))


def _is_talk(message: list[PostLine], reader: LineReader, answered: bool) -> bool:
    has_talk = any(margins.talk_weight(line.folded) for line in message)
    if reader.is_verse:
        return len(message) == 1 and (has_talk or (answered and not is_classical_line(message[0].text)))
    finished = message[-1].folded.endswith(("。", "”", "…", "」"))
    return (size_of(message) <= 30 and not finished) or (answered and has_talk)


def _is_title(line: PostLine, previous: list[PostLine]) -> bool:
    """A few words sent between the header and the text."""
    return previous[-1].aside == "header" and line.han <= 10 and not margins.talk_weight(line.folded)
