"""The library of texts, its index, alignment and shares."""
