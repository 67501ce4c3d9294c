"""Guesses, comparisons of two posts and back-tests, for each place where they are read."""
