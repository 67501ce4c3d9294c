"""One check a rule: each takes a `Case` and yields its findings."""
