"""The manual's examples run, its links lead somewhere, and no generic code names a game."""

import doctest
import re
from pathlib import Path

import pytest

import adjudicator
from domain.titles import GAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run(tmp_path):
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, globs={"folder": tmp_path})
    assert (result.failed, result.attempted > 5) == (0, True)


def test_every_public_name_exists_and_is_described():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in adjudicator.__all__:
        assert getattr(adjudicator, name).__name__ == name
        assert f"`{name}" in manual


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_only_the_register_names_a_game():
    names = re.compile("|".join(GAMES), re.IGNORECASE)
    sources = [
        path.relative_to(ROOT).as_posix()
        for package in ("domain", "adjudicator", "web")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css") and names.search(path.read_text(encoding="utf-8"))
    ]
    assert [source for source in sources if not names.search(source)] == ["domain/titles/__init__.py"]
