"""`check --against`: what moved since a git revision, though no finding may say so."""
