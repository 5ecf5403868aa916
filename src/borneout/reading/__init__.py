"""Files to documents and batch rows."""
