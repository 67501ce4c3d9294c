"""The steps of `tools.build_site`."""
