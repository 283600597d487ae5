"""Exports and receipts, through the command line."""

import subprocess
import sys

import pytest

from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.services.evidence.receipts import Receipt
from adjudicator.services.games.exchange import export_game, record_of
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.game.ruling import Decision, SetResult
from tests.adjudicator.services.evidence.events import cut_after, disputed, drop_caches, reseal, titled
from tests.games import every_game, run_command, stored


def altered(lines, index, way, changed):
    lines = lines.copy()
    if way == "changed":
        lines[index] = changed
    elif way == "removed":
        del lines[index]
    elif way == "inserted":
        lines.insert(index, changed)
    else:
        lines[index], lines[index + 1] = lines[index + 1], lines[index]
    return "\n".join(lines)


every_way = pytest.mark.parametrize("way", ["changed", "removed", "inserted", "reordered"])


@every_game
def test_an_export_verifies(store, game):
    answer = run_command("verify", "-", input=export_game(store, stored(store, game, 30).id))
    assert (answer.exit_code, "is sound" in answer.output) == (0, True)


@every_way
@pytest.mark.parametrize("number", [2, 10, 19])
def test_the_first_altered_step_is_named(store, way, number):
    game = titled(store, "Raid")
    lines = [line for line in export_game(store, game.id).splitlines() if line]
    index = lines.index(game.timeline.outline[1].text) + number - 1
    answer = run_command("verify", "-", input=altered(lines, index, way, 'note "forged"'))
    assert (answer.exit_code, f"Step {number} was {way}" in answer.output) == (1, True)


@every_way
@pytest.mark.parametrize("version", [1, 20, -2])
def test_the_first_altered_event_is_named(store, way, version):
    game = titled(store, "Raid")
    version %= game.version + 1
    lines = export_game(store, game.id).splitlines()
    index = len(lines) - game.version + version - 1
    answer = run_command(
        "verify", "-", input=altered(lines, index, way, lines[index].replace("Owner", "Judge"))
    )
    named = answer.output.splitlines()[1]
    assert (answer.exit_code, named.split()[1].strip(","), way in named) == (1, str(version), True)


def test_an_export_that_was_cut_short_is_found(store):
    lines = export_game(store, titled(store, "Raid").id).splitlines()
    answer = run_command("verify", "-", input="\n".join(lines[:-1]))
    assert (answer.exit_code, "(step 20) is missing" in answer.output) == (1, True)


@pytest.mark.parametrize("content", [b"", b"hello", b"\x00\xff\xfe" * 50, b"PK\x03\x04 not an archive", None])
def test_what_is_neither_export_nor_archive_exits_2(store, content):
    content = record_of(titled(store, "Raid")) if content is None else content
    assert run_command("verify", "-", input=content).exit_code == 2


@pytest.mark.parametrize(
    ("alter", "said"),
    [
        (lambda store, game: reseal(store, game.id, b"Raid", b"Rout"), "sealed anew"),
        (lambda store, game: cut_after(store, game.id, 3), "cut short"),
        (lambda store, game: cut_after(store, game.id, 0), "deleted"),
    ],
)
def test_only_a_receipt_catches_a_thorough_forger(store, alter, said):
    game = titled(store, "Raid")
    receipt = Receipt.of(game).text
    assert run_command("verify", "--receipt", receipt).exit_code == 0
    alter(store, game)
    drop_caches(store)
    assert run_command("verify").exit_code == 0
    answer = run_command("verify", "--receipt", receipt)
    assert (answer.exit_code, said in answer.output) == (1, True)


def test_a_receipt_holds_an_export_too(store):
    game = titled(store, "Raid")
    receipt = Receipt.of(game).text
    assert run_command("verify", "--receipt", receipt, "-", input=export_game(store, game.id)).exit_code == 0
    reseal(store, game.id, b"Raid", b"Rout")
    with Store() as forger:
        forged = export_game(forger, game.id)
    assert run_command("verify", "-", input=forged).exit_code == 0
    assert run_command("verify", "--receipt", receipt, "-", input=forged).exit_code == 1


def test_a_history_that_only_grew_passes_and_says_what_came_after(store):
    game = titled(store, "Raid")
    disputed(store, game)
    rule(
        store,
        game.id,
        "d1",
        Order(Decision.UPHELD, "It was.", remedies=(SetResult("draw"),)),
        None,
        Stamp("Judge"),
    )
    answer = run_command("verify", "--receipt", Receipt.of(game).text)
    assert answer.exit_code == 0
    for said in ("1 dispute", "A ruling by Judge", "Revision 2", "Result then: none yet"):
        assert said in answer.output


@pytest.mark.parametrize(
    "copy",
    [
        lambda text: f"My receipt: {text}. Thanks",
        lambda text: f"http://localhost/verify/receipt?receipt={text}",
        lambda text: f"{text[:10]}\n{text[10:60]} {text[60:]}",
        str.upper,
    ],
)
def test_a_receipt_is_read_however_it_was_copied(store, copy):
    receipt = Receipt.of(titled(store, "Raid", 5))
    assert Receipt.read(copy(receipt.text)) == receipt


def test_a_slip_in_a_receipt_is_not_taken_for_an_altered_game(store):
    text = Receipt("a-game", 1, 25, "5" * 64).text
    for slipped in (text.replace("55", "56", 1), text[:-9], ""):
        assert run_command("verify", "--receipt", slipped).exit_code == 2


def test_the_manuals_script_recomputes_the_seal(store, tmp_path, request):
    manual = (request.config.rootpath / "docs/evidence.md").read_text(encoding="utf-8")
    script = manual.partition("```python\n")[2].partition("```")[0]
    game = titled(store, "Café raid")
    (path := tmp_path / "export.txt").write_text(export_game(store, game.id), encoding="utf-8")
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == game.seal
