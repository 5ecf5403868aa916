"""Evidence for and against a motion: the reasoning bank, the evidence detector, stance."""
