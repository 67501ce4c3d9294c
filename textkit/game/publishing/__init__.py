"""What leaves the referee's hands: a night's rulings, a player's copy, the reveal."""
