"""Revisions of a stored game."""

from random import Random

import pytest

from adjudicator.analysis.replaying import Replay
from adjudicator.engine.errors import NotFound, Refused, Unreadable
from adjudicator.services.games.recording import Seen, Stale, log_step
from adjudicator.services.games.revising import (
    Amendment,
    Insert,
    Replace,
    Retract,
    at_revision,
    revise,
    revision_events,
)
from adjudicator.store.codec import Stamp
from domain.game.revision import Occasion
from domain.game.step import SETUP_ID
from tests.games import every_game, stored

pytestmark = every_game


def corrected(store, game, *edits):
    return revise(store, game.id, Amendment(Occasion.CORRECTION, "Why", edits), Seen.of(game), Stamp("Judge"))


def ids(game):
    return [step.id for step in game.timeline]


def test_ids_are_permanent_and_never_reused(game, any_store):
    first = stored(any_store, game, 40)
    second = corrected(any_store, first, Insert("s3", 'note "a"'), Insert("s3", 'note "b"'))
    a, b = ids(second)[4:6]
    assert ids(second) == [*ids(first)[:4], a, b, *ids(first)[4:]]
    third = corrected(any_store, second, Replace(a, 'note "c"'), Retract(b))
    assert (third.timeline.step(4).id, third.timeline.step(4).line) == (a, 'note "c"')
    assert log_step(any_store, first.id, 'note "d"', None, Stamp()).last_step not in ids(second)
    changes = [(change.before, change.after) for change in third.revisions[-1].changes]
    assert changes == [('note "a"', 'note "c"'), ('note "b"', "")]
    assert [ids(at_revision(any_store, third, number)) for number in (1, 2)] == [ids(first), ids(second)]


def test_only_the_judgements_that_changed_are_stored(game, store):
    first = stored(store, game, 40)
    second = corrected(store, first, Insert("s3", 'note "changes nothing"'))
    topics = [event.topic for event in store.journal.read(first.id, after=first.version)]
    assert topics == ["game.revision-opened", "game.action-logged", "game.step-judged"]
    assert second.position() == first.position()


def test_a_stranded_line_is_kept_and_comes_back_when_it_fits_again(game, store):
    first = stored(store, game, 40)
    emptied = corrected(store, first, Replace(SETUP_ID, ""))
    stranded = [step for step in emptied.timeline if step.judgement.text == f"void {step.line}"]
    assert stranded
    assert emptied.timeline.last == first.timeline.last
    mended = corrected(store, emptied, Replace(SETUP_ID, first.timeline.step(0).line))
    assert [step.judgement for step in mended.timeline] == [step.judgement for step in first.timeline]


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        (Replace("s5", "nobody dances"), Unreadable),
        (Retract("s99999"), NotFound),
        (Retract(SETUP_ID), Refused),
        (Retract("s1"), Refused),
    ],
)
def test_a_revision_is_all_or_nothing(game, store, edit, refusal):
    first = stored(store, game, 20)
    with pytest.raises(refusal):
        corrected(store, first, Insert("s2", 'note "fine"'), edit)
    assert store.games.get(first.id).version == first.version


def test_a_correction_of_a_game_that_has_moved_on_is_stale(game, store):
    first = stored(store, game, 20)
    corrected(store, first, Insert("s2", 'note "one"'))
    with pytest.raises(Stale) as refusal:
        corrected(store, first, Insert("s2", 'note "two"'))
    assert refusal.value.newer.start == 3


def test_a_correction_of_the_setup_stores_only_what_differs(game, store):
    first = stored(store, game, 20)
    lines = first.timeline.step(0).line.split("\n")
    second = corrected(store, first, Replace(SETUP_ID, "\n".join([*lines[:-1], "# Checked", lines[-1]])))
    assert sum(len(event.payload) for event in store.journal.read(first.id, after=first.version)) < 600
    assert store.games.rebuild(first.id).timeline.step(0) == second.timeline.step(0)
    assert second.timeline.step(0).line.split("\n")[-2] == "# Checked"


def test_a_revision_sets_and_unsets_options(game, store):
    first = stored(store, game, 20)
    for options, given in (({"turn.order": "off"}, {"turn.order": "off"}), ({"turn.order": None}, {})):
        changed = revise(store, first.id, Amendment(Occasion.BOX, "Our box", options=options), None, Stamp())
        assert changed.given == first.given | given


def test_the_position_kept_at_the_last_step_follows_later_steps_and_corrections(game, store):
    played = stored(store, game, 40)
    for number in range(40):
        if number % 7 == 6:
            played = corrected(store, played, Insert(played.timeline.outline[-3].id, "gap"))
        else:
            played = log_step(store, played.id, f"turn {played.position().turn + 1}", None, Stamp())
        assert played.position() == store.games.rebuild(played.id).position()


def test_a_correction_that_stops_where_the_courses_rejoin_is_the_one_that_goes_on(game, store, monkeypatch):
    played = stored(store, game, 500)
    numbers = Random(1).sample(range(2, 200), 12)
    amendments = [Amendment(Occasion.CORRECTION, "Why", [Retract(f"s{number}")]) for number in numbers]
    judged = []
    carry = Replay.carry
    monkeypatch.setattr(Replay, "carry", lambda *given: judged.append(carry(*given)))
    stopped = [revision_events(played, each) for each in amendments]
    fewer = len(judged)
    monkeypatch.setattr(Replay, "has_rejoined", lambda *_: False)
    assert stopped == [revision_events(played, each) for each in amendments]
    assert fewer < len(judged) - fewer
