"""Style within a game: who wrote a round's posts, and whether a teammate did."""
