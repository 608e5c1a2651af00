"""Testing another implementation against this one."""
