"""Published claims, each with a check. docs/claims.md lists them."""
