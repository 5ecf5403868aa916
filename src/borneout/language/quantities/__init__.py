"""Numbers, units, dates and comparisons: the arithmetic that an encoder is bad at."""

from borneout.language.quantities.mismatching import Mismatch, mismatches
from borneout.language.quantities.reconciling import reconcile

__all__ = ["Mismatch", "mismatches", "reconcile"]
