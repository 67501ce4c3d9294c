"""The rules of 近体诗, and a text against them."""
