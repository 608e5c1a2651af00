"""The PAC guarantee: a target's parameters, Clark's bound, and experiments on it."""
