"""Prose or verse, told from the shape of a text."""

from typing import Literal

Genre = Literal["prose", "free_verse", "shi", "ci"]
GENRE_LABELS: dict[Genre, str] = {"prose": "文章", "free_verse": "现代诗", "shi": "诗", "ci": "词"}
