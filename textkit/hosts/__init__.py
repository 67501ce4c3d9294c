"""Plug-ins for other hosts."""
