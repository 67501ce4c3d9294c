"""Finding extracted words again in their source, for parsers that keep no offsets."""

import re
from array import array

from textkit.text.spans import Traced

_PIECE = re.compile(r"\S+|\s+")
_MOST_MISSES = 50


class Locator:
    """Ask for pieces in the source's order. One that is not there is traced to the place reached."""

    def __init__(self, source: Traced) -> None:
        self._source = source
        self._reached = 0
        self._misses = 0

    def here(self, text: str) -> Traced:
        """Text that the source does not spell out, such as the line end after a paragraph."""
        origin = self._source.origins[self._reached - 1] if self._reached else 0
        return Traced(text, [origin] * len(text))

    def find(self, text: str) -> Traced:
        origins = array("l")
        for piece in _PIECE.findall(text):
            start = -1
            # Each miss costs a search to the end.
            if not piece.isspace() and self._misses < _MOST_MISSES:
                start = self._source.text.find(piece, self._reached)
                self._misses += start < 0
            if start < 0:
                origins.extend(self.here(piece).origins)
            else:
                self._reached = start + len(piece)
                origins.extend(self._source.origins[start : self._reached])
        return Traced(text, origins)
