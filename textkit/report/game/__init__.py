"""A game in words: for the terminal, the page, the forum and Excel."""
