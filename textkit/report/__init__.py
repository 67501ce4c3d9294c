"""One result as terminal text, forum text, JSON, HTML or a table."""
