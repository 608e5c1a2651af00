"""The same questions stated again, in SMT-LIB, for Z3 to judge."""
