"""One splitter for each layout of thread or chat log."""
