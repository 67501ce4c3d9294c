"""Classical poems and essays that every check knows, by their fingerprints alone."""
