"""Who plays, who is out, and what each is known to have written."""
