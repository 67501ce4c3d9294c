"""The metre of a text, and the readings of characters."""

from textkit.prosody.books.lookup import look_up
from textkit.referee.metre import scan_post as scan

__all__ = ["look_up", "scan"]
