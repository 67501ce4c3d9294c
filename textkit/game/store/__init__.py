"""The SQLite file that holds a game."""
