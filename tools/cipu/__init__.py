"""Inducing a 词谱 from poems."""
