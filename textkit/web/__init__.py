"""The HTTP API and the page: a thin shell."""
