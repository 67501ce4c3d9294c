"""The sender's other messages or floors: each continues the post, corrects its header, or is talk."""

import re

from textkit.referee.parts import margins
from textkit.referee.parts.lines import Line, messages_of, size_of
from textkit.referee.parts.screen import REACH, Margin, Screen
from textkit.text.genre import is_classical_line

_LONGEST_TALK = 60
_CONTINUED = re.compile(r"\W?(?:续|接上|接前)")


def mark_messages(lines: list[Line], screen: Screen, *, is_chat: bool) -> None:
    messages = messages_of(lines)
    if len(messages) < 2:
        return
    main = messages.index(max(messages, key=size_of)) if is_chat else 0
    answered = False
    for index, message in enumerate(messages):
        first, size = message[0], size_of(message)
        answered |= index > main and first.answered
        if index == main or (size > _LONGEST_TALK and (is_chat or not answered)):
            continue
        if len(message) == 1 and screen.margin(first, at_foot=index > main).mark(first):
            continue
        # Once others have replied, the referee's next floor is seldom more of the post.
        if not is_chat and answered and not _CONTINUED.match(first.folded):
            corrects = any(
                screen.header(line).fits and screen.header(line).corrects for line in message[:REACH]
            )
            margin = Margin("header" if corrects else "reply", guessed=size > _LONGEST_TALK)
        elif any(screen.header(line).fits for line in message[:REACH]):
            continue
        elif _is_talk(message, screen, answered) and not (
            0 < index < main and _is_title(first, messages[index - 1])
        ):
            margin = Margin("talk", guessed=size > 12)
        else:
            continue
        for line in message:
            margin.mark(line)


def _is_talk(message: list[Line], screen: Screen, answered: bool) -> bool:
    has_talk = any(margins.talk_weight(line.folded) for line in message)
    if screen.is_verse:
        return len(message) == 1 and (has_talk or (answered and not is_classical_line(message[0].text)))
    finished = message[-1].folded.endswith(("。", "”", "…", "」"))
    return (size_of(message) <= 30 and not finished) or (answered and has_talk)


def _is_title(line: Line, previous: list[Line]) -> bool:
    """A few words sent between the header and the text."""
    return previous[-1].aside == "header" and line.han <= 10 and not margins.talk_weight(line.folded)
