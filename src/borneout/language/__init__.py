"""English: the parse, references, quantities, and a draft's claims."""
