"""Text tools for the forum game 风云.

The names in `__all__` are the public API; the subpackages are not. Each name loads on first use,
so that counting characters never pays for the style models.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textkit.errors import TextkitError as TextkitError
    from textkit.game.results import RosterRow as RosterRow
    from textkit.guessing.guess import UnsignedPost as UnsignedPost
    from textkit.ingest.document import Document as Document
    from textkit.ingest.document import Floor as Floor
    from textkit.ingest.reader import read as read
    from textkit.operations.game import Game as Game
    from textkit.operations.guessing import guess as guess
    from textkit.operations.guessing import same_hand as same_hand
    from textkit.operations.reuse import compare as compare
    from textkit.prosody.check import check_metre as check_metre
    from textkit.prosody.results import Metre as Metre
    from textkit.prosody.settings import MetreSettings as MetreSettings
    from textkit.referee.judge import judge as judge
    from textkit.referee.post.parser import parse_post as parse_post
    from textkit.referee.post.results import Post as Post
    from textkit.referee.ruling import Finding as Finding
    from textkit.referee.ruling import Ruling as Ruling
    from textkit.referee.votes.ballots import Ballot as Ballot
    from textkit.referee.votes.results import Tally as Tally
    from textkit.referee.votes.tally import tally as tally
    from textkit.report.forum_text import forum_text as forum_text
    from textkit.reuse.library.library import Library as Library
    from textkit.reuse.results import Match as Match
    from textkit.reuse.results import Reuse as Reuse
    from textkit.reuse.results import Source as Source
    from textkit.style.lineup import Lineup as Lineup
    from textkit.style.results import Attribution as Attribution
    from textkit.text.counts import Counts as Counts
    from textkit.text.counts import count as count

__version__ = "0.1.0"

_NAMES_BY_MODULE = {
    "errors": ("TextkitError",),
    "game.results": ("RosterRow",),
    "guessing.guess": ("UnsignedPost",),
    "ingest.document": ("Document", "Floor"),
    "ingest.reader": ("read",),
    "operations.game": ("Game",),
    "operations.guessing": ("guess", "same_hand"),
    "operations.reuse": ("compare",),
    "prosody.check": ("check_metre",),
    "prosody.results": ("Metre",),
    "prosody.settings": ("MetreSettings",),
    "referee.judge": ("judge",),
    "referee.post.parser": ("parse_post",),
    "referee.post.results": ("Post",),
    "referee.ruling": ("Finding", "Ruling"),
    "referee.votes.ballots": ("Ballot",),
    "referee.votes.results": ("Tally",),
    "referee.votes.tally": ("tally",),
    "report.forum_text": ("forum_text",),
    "reuse.library.library": ("Library",),
    "reuse.results": ("Match", "Reuse", "Source"),
    "style.lineup": ("Lineup",),
    "style.results": ("Attribution",),
    "text.counts": ("Counts", "count"),
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'textkit' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"textkit.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
