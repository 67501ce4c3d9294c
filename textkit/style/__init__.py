"""Who wrote a post: features, scorers, calibration and evidence."""
