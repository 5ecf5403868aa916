"""Pinned models, and running an encoder fast on this machine."""
