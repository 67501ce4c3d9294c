"""Rule sets: their schema, the presets, and loading a referee's own file."""
