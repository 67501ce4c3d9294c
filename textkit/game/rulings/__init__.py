"""Working out every ruling from the stored facts, again whenever one of them changes."""
