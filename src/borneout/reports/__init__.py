"""Findings and evidence as terminal text, JSON Lines, CSV and HTML."""
