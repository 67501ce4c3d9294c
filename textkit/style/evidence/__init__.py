"""The habits behind a score, in words and quotations."""
