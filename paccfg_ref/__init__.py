"""A reference implementation of PACCFG, and a prover for unambiguous NTS grammars."""
