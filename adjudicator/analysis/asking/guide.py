"""What a game's `asking` folder holds: players' words, phrasings, small cases, tables and the aid."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Numbers from a rule, laid out. The first cell of a row is its heading."""

    caption: str
    head: list[str]
    rows: list[list[str]]
    # Whether it tells all that the rule's own sentence does, and so stands in for it.
    whole: bool = False


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    """All that is given by rule id may name only some of the rules."""

    # Lists with commas between their words.
    same: dict[str, str] = {}
    kinds: dict[str, str] = {}
    empty: str = ""
    # One question a line.
    phrasings: dict[str, str] = {}
    # The set-up that cases start from, and each rule's further lines.
    board: str = ""
    cases: dict[str, str] = {}
    tables: dict[str, Table] = {}
    look_up: dict[str, str] = {}
    # The rules on the printed aid, under its headings.
    aid: dict[str, list[str]] = {}


@cache
def guide_of(game: str) -> Guide:
    """A game with no such folder has an empty guide, and its rules are found by their own text."""
    folder = files(f"adjudicator.titles.{game}") / "asking"
    parts: dict[str, Any] = {}
    for file in folder.iterdir() if folder.is_dir() else ():
        if file.name.endswith(".toml"):
            read = tomllib.loads(file.read_text(encoding="utf-8"))
            parts |= {"phrasings": read} if file.name == "phrasings.toml" else read
    return msgspec.convert(parts, Guide)


@cache
def common_guide() -> Guide:
    text = (files(__package__) / "english.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Guide)
