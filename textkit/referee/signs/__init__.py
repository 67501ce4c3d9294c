"""What can be measured in a body without knowing a limit. The checks rule on it."""
