"""A vote count as terminal text, forum text or HTML."""
