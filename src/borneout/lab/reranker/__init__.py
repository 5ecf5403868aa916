"""Training the two stages of search."""
