"""Taking posts in, ruling on them, and second thoughts."""
