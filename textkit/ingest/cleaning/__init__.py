"""What a post loses before it is counted: markup, quotes, signatures, stray characters."""
