"""Where a game is: its schedule, its dates, the rounds that are open, their votes, and what comes next."""
