"""A forum's archive on disk."""
