"""The records in fixtures/cases, which hold their own answers."""

from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def case_files(game="*"):
    return sorted(path for folder in (FIXTURES / "cases").glob(game) for path in folder.rglob("*.txt"))


def case_id(path):
    return str(path.relative_to(FIXTURES / "cases").with_suffix(""))
