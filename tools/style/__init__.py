"""The steps of fitting the style models."""
