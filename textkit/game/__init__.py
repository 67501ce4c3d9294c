"""One game's roster, posts and history, and the 孤侠's advice."""
