"""The metre of a text, and the readings of characters."""
