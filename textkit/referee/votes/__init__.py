"""Counting a vote thread: reading each floor, ruling on it, and filling the seats."""
