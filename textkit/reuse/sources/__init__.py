"""Texts to compare with, from files and tables."""
