"""From a claim to a finding."""
