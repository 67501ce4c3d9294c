"""Cutting a text into its poems."""
