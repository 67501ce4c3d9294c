"""Rosters and library tables."""
