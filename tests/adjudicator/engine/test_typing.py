"""A record reads the same however people type and save it."""

import re
import unicodedata

import pytest

from adjudicator.engine.notation.record import header_line, read_record
from adjudicator.engine.notation.spelling import quote, tokenise
from adjudicator.engine.notation.words import Words
from adjudicator.titles.records import check
from tests.games import every_game, simulated

ENDING = 'note "Déjà vu"\n'
DECLARES = re.compile(r'"| arrive |^(?:terrain|tile|commando|enemy|goliath|barrel|objective|escort|weapon) ')


def each_step(change):
    def retyped(text):
        front, mark, body = text.partition("\nturn 1\n")
        return front + mark + "\n".join(map(change, body.splitlines()))

    return retyped


WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "french quotes": lambda text: re.sub(r'"([^"]*)"', r"« \1 »", text),
    "phone dashes": lambda text: text.replace("-", "–"),
    "blank lines": lambda text: text.replace("\n", "\n \n"),
    "spacing": each_step(lambda line: "\t" + line.replace(" ", " \u00a0") + "  "),
    # A name keeps the case in which it is declared.
    "capitals": each_step(lambda line: line if DECLARES.search(line) else line.swapcase()),
    "full stops": each_step(lambda line: line + "."),
    "comments": each_step(lambda line: line + " # it's \"so"),
    "commas": each_step(lambda line: re.sub(r"(\d) (?=\d)", r"\1, ", line)),
    "third person": each_step(lambda line: line.replace(" move ", " moves to ")),
}


@every_game
@pytest.mark.parametrize("way", WAYS)
def test_the_same_judgements(game, way):
    text = simulated(game) + ENDING
    retyped = check(WAYS[way](text))
    assert retyped.errors == []
    assert retyped.steps == check(text).steps


@pytest.mark.parametrize("text", ['say "no"', "a # b", "“curly” and 'plain'", "ends.", "C:\\", ""])
def test_quoted_text_reads_back(text):
    assert tokenise(f"note {quote(text)}.")[0] == ["note", text]


def test_spacing_inside_a_quoted_name_makes_no_difference():
    assert Words('" le\u00a0 BOUCHER"').find(["Le Boucher"]) == "Le Boucher"


@pytest.mark.parametrize("title", ["Game #3", "Table # 3", '"Quoted"', 'A " # b', "Round 1: the end."])
def test_a_title_reads_back(title):
    assert read_record(f"Game: any\n{header_line('Title', title)}").header("title") == title


@every_game
@pytest.mark.parametrize(
    "date", ["01/02/2026", "2026-02-01", "1 février 2026", "Feb. 1st, 26", "last Friday"]
)
def test_a_date_is_kept_as_typed(game, date):
    assert check(f"Game: {game}\nDate: {date}").heading.date == date


@every_game
def test_free_text_and_other_headers_are_notes(game):
    report = check(f"Hello all: who was right?\nTurn two was odd\n\nGAME : {game}.\nVenue: the club\nturn 1")
    assert report.heading.notes == ("Hello all: who was right?", "Turn two was odd", "Venue: the club")
    assert len(report.steps) == 1
