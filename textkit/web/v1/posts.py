"""One post at a time: its length and its ruling, and the rules that it is held to."""

from textkit.operations import posts
from textkit.referee.rules.describe import RulesDescription
from textkit.referee.rules.load import preset
from textkit.web.caller import Caller
from textkit.web.routing import Routes
from textkit.web.v1.forum import add_forum_twins

routes = Routes("/v1")
routes.on("POST", "/count")(posts.count)
routes.on("POST", "/check")(posts.check)
routes.on("GET", "/rules")(posts.presets)
add_forum_twins(routes, "/check")


@routes.on("GET", "/rules/{name}")
def rules(caller: Caller) -> RulesDescription:
    """One preset in words."""
    return posts.rule_set(preset(caller.path["name"]))
