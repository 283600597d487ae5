"""What other areas of the site add to the home and replay pages: partial templates, styles and scripts."""

from functools import cache
from pathlib import Path

AREAS = ("live", "disputes", "analysis", "setup", "access", "tournaments", "evidence")

_WEB = Path(__file__).parent


@cache
def area_partials(name: str) -> list[str]:
    return _existing("templates", [f"{area}/{name}" for area in AREAS])


@cache
def area_assets(kind: str) -> list[str]:
    """`kind` is "css" or "js"."""
    return _existing("static", [f"{kind}/{area}.{kind}" for area in AREAS])


def _existing(folder: str, paths: list[str]) -> list[str]:
    return [path for path in paths if (_WEB / folder / path).is_file()]
