"""The `fengyun` command: a thin shell, one module a command."""
