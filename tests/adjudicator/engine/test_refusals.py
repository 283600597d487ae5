"""Bad input is refused with its line and its cause."""

import pytest

from adjudicator.engine import limits
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from tests.games import every_game, simulated


def refusals(source, **options):
    return [(error.line, error.message) for error in check(source, options).errors]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "does not name its game"),
        ("Game: chess", "not a game that we know"),
        (b"PK\x03\x04rest", "Word"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0" + b"x" * 50, "not a text file"),
        ("x" * (limits.RECORD_BYTES + 1), "at most 5 MB"),
        ("#@\n" + "turn 1\n" * (limits.RECORD_BYTES // 6), "at most 5 MB"),
        ("#@\n" * limits.RECORD_BYTES, "at most 5 MB"),
    ],
    ids=range(8),
)
def test_what_is_no_record(source, cause):
    ((line, message),) = refusals(source)
    assert (line, cause in message) == (1, True)


@every_game
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Format: 2", "newer"),
        ("Optoin: a = b", "Did you mean Option?"),
        ("Option: turn.ordre = off", "Did you mean turn.order?"),
        ("Option: turn.order = maybe", "on or off"),
        ("Option: turn.order", "NAME = VALUE"),
        ("Title: One\nTitle: Two", "already given on line 2"),
        ("expect legal", "no step before"),
        ('turn 1\nnote "open', "never closed"),
        ('turn 1\nnote "one" two', "“two” does not belong"),
        ("turn 1\nexpect illegal turn.ordre", "Did you mean turn.order?"),
        ('turn 1\nnote "a" card "B" waives turn.ordre', "Did you mean turn.order?"),
        ("turn 1\nvoid", "stops short"),
        ("turn 1\nnote " + "x" * limits.LINE_CHARACTERS, "longer than"),
    ],
    ids=range(13),
)
def test_a_bad_line(game, lines, cause):
    ((line, message),) = refusals(f"Game: {game}\n{lines}")
    assert (line, cause in message) == (2 + lines.count("\n"), True)


@every_game
def test_too_many_steps(game):
    ((line, message),) = refusals(f"Game: {game}\nturn 1\n" + "note x\n" * limits.STEPS)
    assert (line, "100,000 steps" in message) == (limits.STEPS + 2, True)


@every_game
@pytest.mark.parametrize("line", ["Venue: here", "# remark", "nobody dances"])
def test_too_long_a_front(game, line):
    ((number, message),) = refusals(f"Game: {game}\n" + f"{line}\n" * 2 * limits.SETUP_LINES)
    assert (number, "5,000 lines" in message) == (limits.SETUP_LINES + 1, True)


@every_game
def test_too_many_consequences(game, monkeypatch):
    monkeypatch.setattr(limits, "FACTS", 100)
    ((_, message),) = refusals(simulated(game))
    assert "100 consequences" in message


@every_game
def test_reading_stops_after_very_many_bad_lines(game):
    assert len(refusals(f"Game: {game}\nturn 1\n" + "nobody dances\n" * 5000)) == limits.ERRORS + 1


@every_game
def test_a_game_is_named_by_its_title_too(game):
    assert check(f"Game: {ruleset_of(game).catalogue.title.upper()}").heading.game == game
