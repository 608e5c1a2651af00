"""Context-free grammars: their values, analysis, parsing and enumeration."""
