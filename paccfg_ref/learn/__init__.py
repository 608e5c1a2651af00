"""PACCFG, its relatives, and the way from its raw hypothesis to a small grammar."""
