"""The index on disk, and finding the sentences that bear on a claim."""
