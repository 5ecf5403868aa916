"""Training and measuring the evidence detector."""
