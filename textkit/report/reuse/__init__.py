"""A reuse search for the referee. It names authors, the writer among them, so none of it is for the forum."""
