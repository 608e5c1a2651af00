"""Questions about grammars, answered with a proof, a replayed witness, or unknown."""
