"""What the rhyme books say of a character."""
