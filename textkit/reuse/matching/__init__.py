"""From seeds to copied passages and shares."""
