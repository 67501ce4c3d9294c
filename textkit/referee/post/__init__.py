"""Taking a post apart into its header, title and body."""
