"""Habits that a reader can count, in words and quotations. They are found in the text, not in the model."""
