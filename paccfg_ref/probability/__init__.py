"""Weighted grammars, samples and the distributions that they define."""
