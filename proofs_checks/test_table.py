"""docs/claims.md lists every claim as it is checked. `python -m proofs_checks.test_table` prints
the rows.
"""

from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def rows():
    modules = (
        import_module(f"proofs_checks.{path.stem}") for path in sorted(HERE.glob("test_*.py"))
    )
    return [
        test.row for module in modules for test in vars(module).values() if hasattr(test, "row")
    ]


def test_the_page_lists_every_claim():
    page = (HERE.parent / "docs" / "claims.md").read_text(encoding="utf-8")
    assert [line for line in page.splitlines() if line.startswith("| `")] == rows()


if __name__ == "__main__":
    print(*rows(), sep="\n")
