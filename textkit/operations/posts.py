"""One post at a time: its length, its parts and its ruling, and the rules that it is held to."""

from textkit.referee.counting import count_post as count
from textkit.referee.judge import judge as check
from textkit.referee.post.parser import parse_post as parts
from textkit.referee.rules.describe import RulesDescription, describe
from textkit.referee.rules.describe import list_presets as presets
from textkit.referee.rules.load import RulesLike, load_rules

__all__ = ["check", "count", "parts", "presets", "rule_set"]


def rule_set(rules: RulesLike = "standard") -> RulesDescription:
    """A rule set in words, with its TOML."""
    return describe(load_rules(rules))
