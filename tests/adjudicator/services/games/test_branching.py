import pytest
from msgspec.structs import replace

from adjudicator.analysis.lines import with_die
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.games.branching import Departure, keep_branch, what_if
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.origins import origin_id
from adjudicator.services.games.recording import log_step, referee_at
from adjudicator.services.games.revising import Amendment, Retract, revise
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.game.revision import Occasion
from tests.adjudicator.analysis.records import BLAST, GAS, SMOKE, store_record

ARRIVAL = BLAST.replace("reinforcements\n", "reinforcements\nlate arrive Field as mauser\n").replace(
    "end\n", "end\nset late eliminated\n"
)


def branch_of(store, game, step, departure, line=""):
    return keep_branch(store, what_if(game, step, departure, line), "", Stamp())


def test_a_later_line_that_breaks_a_rule_is_flagged(store):
    course = what_if(store_record(store, BLAST), "s6", Departure.REPLACE, "Scout check roll 6")
    assert [(step.id, step.kind) for step in course.differences.steps] == [
        ("s6", "replaced"),
        ("s7", "rejudged"),
        ("s8", "rejudged"),
    ]
    assert course.timeline.outline[8].verdict == "illegal"


def test_a_later_line_that_cannot_be_read_becomes_void_and_is_kept(store):
    game = store_record(store, ARRIVAL)
    branch = branch_of(store, game, "s4", Departure.REMOVE)
    assert branch.timeline.last == game.timeline.last - 1
    last = branch.timeline.step(branch.timeline.last)
    assert (last.line, last.judgement.text) == ("set late eliminated", "void set late eliminated")


def test_a_branch_names_its_origin_and_survives_export(store, tmp_path):
    game = store_record(store, BLAST)
    branch = branch_of(store, game, "s6", Departure.REPLACE, "Scout check roll 6")
    assert (branch.title, origin_id(store, branch), branch.origin.step) == (
        "What if: The blast",
        game.id,
        "s6",
    )
    exported = export_game(store, branch.id)
    assert game.id not in exported
    assert check(exported).expectations == []
    with Store(tmp_path / "other") as other:
        assert import_record(other, exported).game.seal == branch.seal


def test_the_prefix_keeps_its_stored_judgements(store):
    game = store_record(store, BLAST).copy()
    step = game.timeline.step(2)
    game.timeline.replace(2, replace(step, judgement=replace(step.judgement, card="As judged long ago")))
    branch = branch_of(store, game, "s6", Departure.REPLACE, "Scout check roll 6")
    assert store.games.rebuild(branch.id).timeline.step(2).judgement.card == "As judged long ago"


def test_play_on_a_branch_of_a_corrected_game_gets_fresh_ids(store):
    game = store_record(store, BLAST)
    game = revise(store, game.id, Amendment(Occasion.CORRECTION, "Not so", [Retract("s3")]), None, Stamp())
    branch = branch_of(store, game, "s5", Departure.STOP)
    branch = log_step(store, branch.id, "Scout check roll 6", None, Stamp())
    assert [step.id for step in branch.timeline] == ["setup", "s1", "s2", "s4", "s5", "s10"]


def test_an_unreadable_line_is_refused(store):
    with pytest.raises(Unreadable):
        what_if(store_record(store, BLAST), "s6", Departure.REPLACE, "Scout dances")


@pytest.mark.parametrize(
    ("record", "face", "ending"),
    [
        (SMOKE, "6", "roll 6"),
        (SMOKE, "?", "roll ?"),
        (GAS, "6", "roll 6 hit drum"),
        (GAS, "1", "roll 1"),
        (GAS.replace("roll 5 hit drum", "roll 1"), "6", "roll 6 hit bare"),
        (GAS.replace("5 hit drum", '1 miss card "Lucky hit"'), "6", 'roll 6 hit bare card "Lucky hit"'),
    ],
)
def test_another_face_gives_a_line_whose_outcome_fits(store, record, face, ending):
    game = store_record(store, record)
    assert with_die(referee_at(game, 1), game.timeline.step(2).line, 0, face).endswith(f"with colt {ending}")


@pytest.mark.parametrize(("die", "face"), [(1, "6"), (0, "7"), (0, "0")])
def test_a_die_or_face_that_is_not_there_is_refused(store, die, face):
    game = store_record(store, SMOKE)
    with pytest.raises(Refused):
        with_die(referee_at(game, 1), game.timeline.step(2).line, die, face)
