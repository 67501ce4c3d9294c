"""The metre of a text, and the readings of characters."""

from textkit.operations import metre
from textkit.prosody.results import Lookup
from textkit.web.routing import Routes

routes = Routes("/v1")
routes.on("POST", "/metre")(metre.scan)


@routes.on("POST", "/lookup")
def lookup(text: str) -> Lookup:
    """The readings of each character."""
    return metre.look_up(text)
