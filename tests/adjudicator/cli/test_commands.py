"""`check`, `simulate`, `import` and `export`."""

import json
import subprocess
import sys

from adjudicator.cli._account import account
from adjudicator.cli._terminal import style
from adjudicator.titles.records import check
from tests.cases import case_files
from tests.games import every_game, run_command, simulated

pytestmark = every_game


def illegal_case(game):
    reports = ((path, check(path.read_bytes())) for path in case_files(game))
    return next((path, report) for path, report in reports if report.exit_status == 1)


def test_exit_statuses(game):
    record = simulated(game)
    assert run_command("check", "-", input=record).exit_code == 0
    assert run_command("check", "-", input=record + "expect illegal\n").exit_code == 1
    assert run_command("check", illegal_case(game)[0]).exit_code == 1
    assert run_command("check", "-", input=record + "nobody dances\n").exit_code == 2
    assert run_command("check", "no-such-file").exit_code == 2


def test_the_account_tells_each_finding_with_its_rule_in_colour(game):
    path, report = illegal_case(game)
    output = run_command("check", path).stdout
    for finding in (finding for step in report.steps for finding in step.findings):
        assert f"{finding.message} [{finding.rule}, {finding.authority}]" in output
    assert "\x1b" not in output
    assert style("✗", fg="red") in "".join(account(report))


def test_an_option_overrides_the_record(game):
    path, report = illegal_case(game)
    flags = [f"--option={finding.rule}=off" for step in report.steps for finding in step.findings]
    steps = json.loads(run_command("check", path, "--json", *flags).stdout)["steps"]
    assert {step["verdict"] for step in steps} == {"legal"}
    refusal = run_command("check", path, "--json", "--option", "no.such=1")
    assert (refusal.exit_code, "no.such" in json.loads(refusal.stdout)["errors"][0]["message"]) == (2, True)


def test_simulate_import_and_export(game, tmp_path):
    good, bad = tmp_path / "good.txt", tmp_path / "bad.txt"
    good.write_text(
        run_command("simulate", "--game", game, "--steps", 30, "--seed", 2).stdout, encoding="utf-8"
    )
    bad.write_text(f"Game: {game}\nturn 1\nnobody dances")
    imported = run_command("import", bad, good, tmp_path / "missing.txt")
    assert (imported.exit_code, "bad.txt: Line 3" in imported.stderr) == (2, True)
    (game_id,) = imported.stdout.split()
    exported = run_command("export", game_id).stdout
    assert check(exported).steps == check(good.read_bytes()).steps
    assert run_command("import", "-", input=exported).stdout.split() == [game_id]
    assert "no game" in run_command("export", "unknown").stderr


def test_check_loads_neither_the_web_stack_nor_the_store(game):
    script = (
        "import atexit, sys; from adjudicator.cli import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", script, "check", "-"]
    run = subprocess.run(command, input=simulated(game, 5), capture_output=True, text=True, check=True)
    assert not {"flask", "web", "waitress", "marshmallow", "eventsourcing", "rich"} & set(run.stderr.split())
