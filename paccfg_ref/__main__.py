"""`python -m paccfg_ref` is the paccfg command."""

from paccfg_ref.cli.main import main

if __name__ == "__main__":
    main()
