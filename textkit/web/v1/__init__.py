"""The routes that hosts may rely on. Each returns the JSON of its command."""
