"""Evidence for and against a motion: the detector and the reasoning bank."""
