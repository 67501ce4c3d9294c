"""The HTTP server: the only part of `web` that knows a framework."""
