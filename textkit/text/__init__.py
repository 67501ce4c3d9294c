"""Characters, spans, counts and folding: what every analyser shares."""
