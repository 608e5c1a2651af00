"""The paccfg command: arguments and exit codes."""
