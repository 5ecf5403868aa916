"""The SISER verifier, one file per part of the paper."""
