"""Passages that follow a source clause by clause in other words."""
