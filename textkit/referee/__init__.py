"""Rule sets, a post's parts, rulings and votes. Only this package knows the game's limits."""
