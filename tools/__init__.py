"""Builders of corpora/ and models/. Run each as `python -m tools.NAME`."""
