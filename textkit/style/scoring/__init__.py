"""From counts to odds."""
