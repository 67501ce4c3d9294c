"""The forms of 词, and a text against them."""
