"""Rhyme books and the metre of 诗 and 词."""
