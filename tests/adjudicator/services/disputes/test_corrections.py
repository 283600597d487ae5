from dataclasses import replace
from random import Random

import pytest

from adjudicator.engine.errors import Conflict, Refused, Unreadable, UnreadableRecord
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.dice import dice_in, with_faces
from adjudicator.services.disputes.correcting import correct, rejudge, rejudged
from adjudicator.services.games.exchange import import_record, record_of
from adjudicator.services.games.recording import Seen
from adjudicator.services.games.revising import at_revision
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.core.judgement import faces_of
from domain.core.verdict import Authority
from domain.game.ruling import Correct, Manner
from tests.adjudicator.services.disputes.tables import MISS
from tests.games import every_game, stored


def some_change(game, chance):
    steps = list(game.timeline)[2:]
    manner = chance.choice(list(Manner))
    if manner is not Manner.REPLACE:
        step = chance.choice(steps)
        return Correct(step.id, step.line, manner)
    step = chance.choice([step for step in steps if step.judgement.rolls])
    die = chance.choice(dice_in(step.judgement))
    face = chance.choice([face for face in faces_of(die.roll.sides) if face != die.face])
    return Correct(step.id, with_faces(step.line, {die.word: str(face)}))


@every_game
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_corrected_game_equals_its_record_judged_afresh_and_no_earlier_revision_changes(store, game, seed):
    chance = Random(seed)
    revisions = [stored(store, game, 120, seed)]
    while len(revisions) < 6:
        before = revisions[-1]
        changes = [some_change(before, chance) for _ in range(chance.randint(1, 2))]
        try:
            after = correct(store, before.id, changes, "Misread.", Seen.of(before), Stamp("Judge"))
        except (Unreadable, Refused):
            assert store.games.get(before.id).seal == before.seal
            continue
        afresh = check(record_of(after)).timeline
        assert [step.judgement for step in after.timeline] == [step.judgement for step in afresh]
        assert after.position() == afresh.position(afresh.last)
        revisions.append(after)
    latest = store.games.rebuild(revisions[0].id)
    for number, earlier in enumerate(revisions, 1):
        replayed = at_revision(store, latest, number)
        assert (list(replayed.timeline), replayed.seal) == (list(earlier.timeline), earlier.seal)


@pytest.mark.parametrize(
    ("change", "reason", "error"),
    [
        (Correct("s2", "fr1 fire de1 rol 4"), "Why.", Unreadable),
        (Correct("s2", "fr1 fire de1 roll 4\nset de1 dead"), "Why.", Unreadable),
        (Correct("s2", "fr1 fire de1 roll 3"), "Why.", Refused),
        (Correct("s2", "fr1 fire de1 roll 4"), " ", Refused),
        (Correct("setup", "map 9 by 12\nfrench fr1 at Z99"), "Why.", UnreadableRecord),
        (Correct("setup", manner=Manner.RETRACT), "Why.", Refused),
    ],
)
def test_a_correction_is_all_or_nothing(any_store, change, reason, error):
    game = import_record(any_store, MISS).game
    with pytest.raises(error):
        correct(any_store, game.id, [Correct("s4", manner=Manner.RETRACT), change], reason, None, Stamp())
    assert any_store.games.rebuild(game.id).seal == game.seal


def test_a_new_set_up_judges_every_step_again(store):
    game = import_record(store, MISS).game
    closer = game.timeline.step(0).line.replace("D5", "F5")
    after = correct(store, game.id, [Correct("setup", closer)], "He stood closer.", Seen.of(game), Stamp())
    assert (game.timeline.outline[3].verdict, after.timeline.outline[3].verdict) == ("illegal", "unchecked")
    with pytest.raises(Conflict):
        correct(store, game.id, [Correct("s4", manner=Manner.RETRACT)], "Stale.", Seen.of(game), Stamp())


def test_newer_rules_change_nothing_until_they_are_accepted(store, client, monkeypatch):
    game = import_record(store, MISS).game
    assert rejudged(game) is None
    with pytest.raises(Refused, match="nothing to accept"):
        rejudge(store, game.id, None, Stamp())

    derive = Judging.derive

    def less_sure(step, fact, rule, *args, **kwargs):
        doubted = replace(rule, authority=Authority.ASSUMED) if rule.id == "fire.table" else rule
        return derive(step, fact, doubted, *args, **kwargs)

    monkeypatch.setattr(Judging, "derive", less_sure)
    page = client.get(f"/games/{game.id}/rejudgement").text
    assert "Another verdict" in page
    assert "doubtful" in page
    assert client.get(f"/api/games/{game.id}/rejudgement").json["outdated"]
    assert store.games.rebuild(game.id).timeline.outline[3].verdict == "illegal"

    client.post(f"/games/{game.id}/rejudgement", data={"revision": 1, "last_step": "s4"})
    game = store.games.get(game.id)
    assert (game.timeline.outline[3].verdict, game.revisions[-1].occasion) == ("doubtful", "rejudgement")
    assert at_revision(store, game, 1).timeline.outline[3].verdict == "illegal"
