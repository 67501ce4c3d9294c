"""What only the page needs: its files, and results as HTML. None of these routes is promised."""
