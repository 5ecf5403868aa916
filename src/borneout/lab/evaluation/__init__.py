"""Measuring the verifier on labelled claims, beside the plain baseline."""
