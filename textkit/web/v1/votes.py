"""Counting a vote thread."""

from textkit.operations.votes import votes
from textkit.web.routing import Routes
from textkit.web.v1.forum import add_forum_twins

routes = Routes("/v1")
routes.on("POST", "/votes")(votes)
add_forum_twins(routes, "/votes")
