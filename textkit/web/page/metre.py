"""The answers of 格律."""

from textkit.operations import metre
from textkit.prosody.results import Lookup, Metre
from textkit.referee.metre import metre_rule, metre_status
from textkit.referee.rules.load import load_rules
from textkit.web.answers import Reply
from textkit.web.page.rendering import rendered
from textkit.web.routing import Asked, Routes
from textkit.web.v1 import metre as v1

routes = Routes("/page")


@routes.on("POST", "/metre", asks=metre.scan)
def scan(asked: Asked[Metre]) -> Reply:
    rules = load_rules(asked.arguments.get("rules", "poetry"))
    result, rule = asked.run(rules=rules), metre_rule(rules)
    return rendered("answers/metre.html", metre=result, rule=rule, status=metre_status(result, rule))


@routes.on("POST", "/lookup", asks=v1.lookup)
def lookup(asked: Asked[Lookup]) -> Reply:
    return rendered("answers/lookup.html", lookup=asked.run())
