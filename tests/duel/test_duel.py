import json
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def test_a_new_game_is_judged_stored_tapped_and_replayed():
    run = subprocess.run(
        [sys.executable, "-m", "tests.duel.bout"], cwd=FOLDER.parents[1], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {
        "verdicts": ["legal", "legal", "illegal", "legal", "unchecked", "unchecked", "legal", "legal"],
        "mistakes": ["step.one"],
        "offered": ["Red step B", "Red step C", "Red step D", "Red lunge Blue"],
        "tapped": 201,
        "stored": ["Red lunge Blue roll 6", True],
        "pages": [200] * 4,
        "drawn": True,
        "result": True,
        "simulated": 4,
    }


def test_it_takes_under_400_lines():
    sources = ("__init__", "position", "rules", "board")
    assert (
        sum(len((FOLDER / f"{name}.py").read_text(encoding="utf-8").splitlines()) for name in sources) < 400
    )
