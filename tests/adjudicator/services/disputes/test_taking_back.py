from random import Random

import pytest

from adjudicator.engine.errors import Refused, Unreadable, UnreadableRecord
from adjudicator.services.disputes import appeal, correct, describe, raise_dispute
from adjudicator.services.evidence import verify_store
from adjudicator.services.games import log_step, options_of
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.tournaments import organising, rounds
from adjudicator.services.tournaments.games import link_record
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Adopt, Correct, LetStand, Manner, Penalise, Rewind, SetResult, TakeBack, Warn
from domain.tournament.terms import Terms
from tests.adjudicator.services.disputes.tables import MISS, TRENCH, disputed, lines, ruled
from tests.games import every_game, simulated

WALK = TRENCH + "turn 3\nfr1 move D6 D7 D8 D9\nde1 move H6"
HIT = TRENCH + 'turn 3\nfr1 fire de1 roll 6\nset de1 out\nnote "Play went on."'


def overturned(store, game, *remedies, dispute="d1"):
    appeal(store, game.id, dispute, "Wrong.", Stamp())
    return ruled(store, game, TakeBack(), *remedies, dispute=dispute, overturns=True)


def dispute_again(store, game, step):
    return raise_dispute(store, game.id, step, Claim("Team Blue", "No."), Stamp())


def at_a_table(store, game, record):
    """A tournament, and the game at its first table."""
    event = organising.create_tournament(store, Terms("Night", game), ["Player 1", "Player 2"], Stamp()).id
    rounds.pair_round(store, event, 1, Stamp())
    link_record(store, event, (1, 1), record, Stamp())
    return event, store.games.get(get_tournament(store, event).tables[1, 1].game)


def points(store, event):
    return {row["player"]: row["points"] for row in standings_of(store, event).as_json()["standings"]}


def state(store, event, game):
    standings = points(store, event)
    return game.given, list(game.timeline), game.position().result, standings


def remedies_for(game, chance):
    catalogue, outline = options_of(game).catalogue, game.timeline.outline
    step, other = chance.choice(outline[2:] or outline), chance.choice(outline)
    option = chance.choice([each for each in catalogue.options.values() if each.answers])
    rolled = chance.choice([each for each in outline if " roll " in each.text] or outline)
    setup = game.timeline.step(0).line
    every = [
        LetStand(),
        Correct(step.id, 'note "Replaced."'),
        Correct(step.id, 'note "Inserted."', Manner.INSERT),
        Correct(step.id, manner=Manner.RETRACT),
        Correct(rolled.id, f"{rolled.text.partition(' roll ')[0]} roll 1"),
        Correct("setup", f"{setup}\n# Checked {chance.random()}"),
        Rewind(other.id),
        Adopt(option.name, chance.choice(list(option.answers)), chance.random() < 0.5),
        Adopt("move.adjacent", "off", chance.random() < 0.5),
        SetResult(chance.choice(list(catalogue.results))),
        Warn(catalogue.sides[0]),
        Penalise(catalogue.sides[0], chance.randint(1, 3)),
    ]
    return chance.sample(every, chance.randint(1, 3))


def ruled_at_random(store, game, chance, dispute, *first, **more):
    for _ in range(50):
        try:
            return ruled(store, game, *first, *remedies_for(game, chance), dispute=dispute, **more)
        except (Refused, Unreadable, UnreadableRecord):
            continue
    pytest.fail("No ruling fitted.")


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_a_ruling_and_its_take_back_leave_all_as_it_was(store, tmp_path, game, seed):
    chance = Random(seed)
    event, game = at_a_table(store, game, simulated(game, 40, seed))
    for count in (1, 2, 3):
        dispute = f"d{count}"
        game = dispute_again(store, game, chance.choice(game.timeline.outline).id)
        before = state(store, event, game)
        game = ruled_at_random(store, game, chance, dispute)
        for _ in range(chance.randint(1, 5)):
            appeal(store, game.id, dispute, "Wrong.", Stamp())
            now, course = state(store, event, game), chance.choice(("confirm", "take back", "rule anew"))
            if course == "confirm":
                game = ruled_at_random(store, game, chance, dispute)
                continue
            if course == "take back":
                game = ruled(store, game, TakeBack(), dispute=dispute, overturns=True)
                assert state(store, event, game) == before
                assert game.rulings_on(dispute)[-1].clashes == ()
            else:
                game = ruled_at_random(store, game, chance, dispute, TakeBack(), overturns=True)
            before = now
    assert list(store.games.rebuild(game.id).timeline) == list(game.timeline)
    assert verify_store(store).sound
    with Store(tmp_path / "other") as other:
        assert import_record(other, export_game(store, game.id)).game.seal == game.seal


@pytest.mark.parametrize(
    ("option", "value", "number"), [("move.allowance", "3", 2), ("move.adjacent", "off", 3)]
)
def test_an_option_that_was_not_set_is_unset_again(store, option, value, number):
    before = disputed(store, WALK, number)
    game = ruled(store, before, Adopt(option, value, whole_game=True))
    assert game.timeline.outline[number].verdict != before.timeline.outline[number].verdict
    game = overturned(store, game)
    assert (game.given, game.timeline.outline, game.revisions[-1].unset) == (
        {},
        before.timeline.outline,
        (option,),
    )


def test_play_after_a_rewind_is_kept_and_the_clash_is_told(store):
    game = ruled(store, disputed(store, HIT, 2), Rewind("s1"))
    log_step(store, game.id, "de1 move G6", None, Stamp())
    game = overturned(store, game)
    assert [step.id for step in game.timeline] == ["setup", "s1", "s2", "s3", "s4", "s5"]
    rewound, flagged = game.rulings["r2"].clashes
    assert "after the rewind, for 1 step" in rewound
    assert "“de1 move G6”, came after the ruling. It is kept, but is now" in flagged


def test_damage_that_was_logged_since_is_not_dropped(store):
    game = ruled(
        store,
        disputed(store, TRENCH + "turn 3\nfr1 fire de1 roll 1", 2),
        Correct("s2", "fr1 fire de1 roll 6"),
    )
    log_step(store, game.id, "set de1 out", None, Stamp())
    game = overturned(store, game)
    assert lines(game)[1:] == ["fr1 fire de1 roll 1", "set de1 out"]
    assert "is now illegal" in game.rulings["r2"].clashes[0]


def test_damage_whose_hit_is_taken_back_is_a_clash_though_it_breaks_no_rule(store):
    record = TRENCH + "turn 3\nfr1 fire de1 roll 1\nde1 move G6"
    game = ruled(store, disputed(store, record, 2), Correct("s2", "fr1 fire de1 roll 6"))
    log_step(store, game.id, "set de1 out", None, Stamp())
    (clash,) = overturned(store, game).rulings["r2"].clashes
    assert "“set de1 out”" in clash and "what it followed from is taken back" in clash


@pytest.mark.parametrize(
    ("later", "says", "left"),
    [
        (Correct("s4", 'note "Third."'), "corrected again", ['note "Third."']),
        (Correct("s4", manner=Manner.RETRACT), "stays out", []),
    ],
)
def test_a_later_correction_of_the_same_step_stands(store, later, says, left):
    game = ruled(store, disputed(store, MISS, 4), Correct("s4", 'note "Second."'))
    correct(store, game.id, [later], "Logged wrongly.", None, Stamp())
    game = overturned(store, game)
    (clash,) = game.rulings["r2"].clashes
    assert (says in clash, lines(game)[3:]) == (True, left)


@pytest.mark.parametrize("value", ["3", "2"])
def test_two_rulings_on_one_thing_can_be_taken_back_in_the_order_given(store, value):
    before = disputed(store, WALK, 2)
    game = ruled(store, before, Adopt("move.allowance", "3", True), Correct("s3", "de1 move G6"))
    game = dispute_again(store, game, "s3")
    game = ruled(
        store, game, Adopt("move.allowance", value, True), Correct("s3", "de1 move G4"), dispute="d2"
    )
    game = overturned(store, game)
    assert (game.given, lines(game)[2], len(game.rulings["r3"].clashes)) == (
        {"move.allowance": value},
        "de1 move G4",
        2,
    )
    game = overturned(store, game, dispute="d2")
    assert (game.given, list(game.timeline)) == ({}, list(before.timeline))


def test_a_step_does_not_come_back_past_a_later_rewind(store):
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT))
    game = ruled(store, dispute_again(store, game, "s2"), Rewind("s1"), dispute="d2")
    game = overturned(store, game)
    assert lines(game) == ["turn 3"]
    assert "rewound the game past it" in game.rulings["r3"].clashes[0]


def test_overturning_an_overturn_brings_the_penalty_back(store):
    game = ruled(store, disputed(store, MISS, 3), Penalise("attacker", 2))
    for counting in ([], [2], [], [2]):
        game = overturned(store, game)
        assert [penalty.points for _, penalty in game.in_force(Penalise)] == counting


def test_a_confirmed_appeal_does_not_say_that_a_changed_step_stands_as_played(store):
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT))
    appeal(store, game.id, "d1", "Wrong.", Stamp())
    game = ruled(store, game, LetStand())
    assert describe(LetStand(), game.rulings["r2"], game) == "The game stays as ruling 1 left it."


def test_a_penalty_at_a_table_is_against_one_of_its_seats(store):
    event, game = at_a_table(store, "trenches", MISS)
    game = dispute_again(store, game, "s3")
    with pytest.raises(Refused, match="“Playr 1” has no seat at this table"):
        ruled(store, game, Penalise("Playr 1", 1))
    ruled(store, game, Penalise("player 1", 1))
    assert points(store, event) == {
        "Player 1": -1,
        "Player 2": 0,
    }
