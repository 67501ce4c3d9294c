"""A ruling, a count and a rule set, as people read them."""
