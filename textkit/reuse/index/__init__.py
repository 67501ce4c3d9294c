"""Finding where a run of syllables occurs."""
