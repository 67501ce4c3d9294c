"""Guessing a night's posts together, and the 孤侠's advice. None of it needs a game file."""
