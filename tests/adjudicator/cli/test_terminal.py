"""No command lets a record steer the terminal."""

import json
import re
from io import StringIO

import click
import pytest

from adjudicator.cli._terminal import filtered_output, style
from adjudicator.services.games.exchange import import_record
from adjudicator.store import Store
from tests.games import run_command
from tests.web.access.helpers import RECORD

ESCAPES = "\x1b]0;title\x07 \x1b[2J \x1b[8m \x9b2J \x08\x7f"
HOSTILE = f'{RECORD.replace("the gate", ESCAPES)}note "{ESCAPES}" # {ESCAPES}\n'
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.mark.parametrize("command", ["check", "check --json", "compare", "why", "review", "verify", "import"])
@pytest.mark.parametrize("record", [HOSTILE, f"{HOSTILE}{ESCAPES} moves"], ids=["readable", "unreadable"])
def test_nothing_printed_holds_a_control_character(command, record):
    statement = ["Scout at Lane"] if command == "why" else []
    assert not CONTROL.search(run_command(*command.split(), "-", *statement, input=record).output)


def test_json_keeps_the_text_as_escapes():
    assert "\x9b2J" in json.loads(run_command("check", "--json", "-", input=HOSTILE).stdout)["title"]


def test_an_export_is_printed_without_them_and_still_imports_with_its_seals(store, tmp_path):
    game = import_record(store, HOSTILE).game
    printed = run_command("export", game.id).stdout
    assert not CONTROL.search(printed)
    with Store(tmp_path / "elsewhere") as elsewhere:
        imported = import_record(elsewhere, printed)
    assert (imported.game.seal, imported.game.title, imported.notice) == (game.seal, game.title, "")


def test_a_terminal_gets_our_colours_and_no_others(monkeypatch):
    class Terminal(StringIO):
        def isatty(self):
            return True

    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("sys.stdout", terminal := Terminal())
    with filtered_output():
        click.echo(style("\x1b[32mlegal\x1b[2J", fg="red"))
    assert terminal.getvalue() == "\x1b[31mlegal�[2J\x1b[0m\n"
