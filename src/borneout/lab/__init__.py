"""Training, data set formats, metrics and baselines."""
