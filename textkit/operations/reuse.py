"""A post beside its sources. The operations on a library are the methods of `Library`."""

from textkit.referee.comparing import compare_post as compare
from textkit.referee.comparing import rule_on_copying
from textkit.reuse.library.library import Library

__all__ = ["Library", "compare", "rule_on_copying"]
