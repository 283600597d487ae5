import pytest

from adjudicator.engine.errors import Conflict, NotFound, Refused, Unreadable
from adjudicator.services.disputes.correcting import correct
from adjudicator.services.disputes.locating import written_by
from adjudicator.services.disputes.raising import add_claim, appeal, comment, raise_dispute, withdraw
from adjudicator.services.examples import install_examples
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.locating import anchor_of
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import IMPORTED
from domain.game.dispute import Claim, Status
from domain.game.ruling import Adopt, Correct, LetStand, Manner, Penalise, Warn
from tests.adjudicator.services.disputes.tables import MISS, disputed, proposal_for, ruled, smoke
from tests.games import every_game


@pytest.mark.parametrize(
    ("step", "claim", "error", "says"),
    [
        ("s99", Claim("Red", "No."), NotFound, "not in the game"),
        ("s2", Claim("Red", " \n"), Refused, "Give your claim"),
        ("s2", Claim("", "No."), Refused, "your name or side"),
        ("s2", Claim("Red", "No." * 2000), Refused, "Shorten"),
        ("s2", Claim("Red", "No.", "de7 dead"), Unreadable, "de7"),
        ("s2", Claim("Red", "No.", "illegal fire.tabel"), Unreadable, "Did you mean fire.table"),
        ("s2", Claim("Red", "No.", instead="fr1 fire de1 roll 7"), Unreadable, "no face 7"),
        ("s2", Claim("Red", "No.", instead="fr1 fires de1 roll 3."), Refused, "just what the record says"),
    ],
)
def test_a_bad_claim_is_refused_and_stores_nothing(store, step, claim, error, says):
    game = import_record(store, MISS).game
    with pytest.raises(error, match=says):
        raise_dispute(store, game.id, step, claim, Stamp())
    assert store.games.get(game.id).seal == game.seal


def test_a_retried_dispute_is_raised_once(store):
    game, stamp = import_record(store, MISS).game, Stamp()
    raise_dispute(store, game.id, "s3", Claim("Red", "No."), stamp)
    raise_dispute(store, game.id, "s2", Claim("Blue", "No."), Stamp())
    game = raise_dispute(store, game.id, "s3", Claim("Red", "No."), stamp)
    assert (list(game.disputes), written_by(game.disputes, stamp).id) == (["d1", "d2"], "d1")


def test_a_step_that_was_corrected_meanwhile_is_a_conflict(store):
    game = import_record(store, MISS).game
    correct(store, game.id, [Correct("s2", "fr1 fire de1 roll 5")], "Misread.", None, Stamp())
    with pytest.raises(Conflict, match="corrected while you wrote"):
        raise_dispute(store, game.id, "s2", Claim("Red", "No."), Stamp(), revision=1)
    assert raise_dispute(store, game.id, "s3", Claim("Red", "No."), Stamp(), revision=1).open_disputes


def test_only_whoever_brought_it_or_a_judge_withdraws(store):
    game = disputed(store, MISS, 3, author="Player 1")
    with pytest.raises(Refused, match="Only Player 1"):
        withdraw(store, game.id, "d1", "", Stamp("Player 2"), judge=False)
    game = withdraw(store, game.id, "d1", "My mistake.", Stamp("Player 1"), judge=False)
    assert (game.disputes["d1"].status, game.open_disputes) == (Status.WITHDRAWN, [])
    with pytest.raises(Conflict, match="withdrawn"):
        ruled(store, game, LetStand())
    with pytest.raises(Refused, match="no ruling to appeal"):
        appeal(store, game.id, "d1", "Again.", Stamp())


def test_withdrawing_an_appeal_leaves_the_ruling(store):
    game = ruled(store, disputed(store, MISS, 3), Warn("attacker"))
    assert appeal(store, game.id, "d1", "Unfair.", Stamp("Player 2")).open_disputes
    game = withdraw(store, game.id, "d1", "", Stamp("Player 2"), judge=False)
    assert game.disputes["d1"].status is Status.RULED
    assert [warning.against for _, warning in game.in_force(Warn)] == ["attacker"]


def test_a_dispute_follows_its_step_and_remembers_it(store):
    game = disputed(store, MISS, 3, "illegal")

    def after(change):
        corrected = correct(store, game.id, [change], "Tidied.", None, Stamp())
        played = proposal_for(store, corrected).played
        return anchor_of(corrected, "s3"), played.number, played.judgement.text

    assert after(Correct("s1", 'note "Earlier."', Manner.INSERT)) == (4, 4, "set de1 dead")
    assert after(Correct("s3", "set de1 wounded")) == (4, 4, "set de1 dead")
    assert after(Correct("s3", manner=Manner.RETRACT)) == (3, 4, "set de1 dead")
    assert after(Correct("s2", manner=Manner.RETRACT)) == (2, 4, "set de1 dead")


def test_export_and_import_lose_nothing(any_store, tmp_path):
    game = disputed(any_store, smoke(), 2, "guard eliminated")
    add_claim(
        any_store, game.id, "d1", Claim("Équipe 青", "“Non” <b>\nsecond line", "legal"), Stamp("Player 2")
    )
    comment(any_store, game.id, "d1", '#@ {"_type_": "x"}', Stamp("Player 2"))
    ruled(any_store, game, Adopt("smoke.to-hit", "tile"), Penalise("Équipe 青", 2), rules=["smoke.small"])
    appeal(any_store, game.id, "d1", "Too harsh.", Stamp("Player 2"))
    game = correct(any_store, game.id, [Correct("s3", 'note "Other."')], "Typo.", None, Stamp("Judge"))
    export = export_game(any_store, game.id)

    with Store(tmp_path / "elsewhere") as elsewhere:
        imported = import_record(elsewhere, export).game
        assert export_game(elsewhere, game.id) == export
    assert imported.rulings["r1"].judge == f"Judge{IMPORTED}"
    for part in ("disputes", "rulings", "revisions"):
        assert repr(getattr(imported, part)).replace(IMPORTED, "") == repr(getattr(game, part))


@every_game
def test_an_example_has_a_settled_and_an_open_dispute_with_the_same_seals_everywhere(store, tmp_path, game):
    install_examples(store)
    name = {"sabotage": "one-wire-too-many", "trenches": "first-time-disputed-draw"}[game]
    example = store.games.get(f"example-{game}-{name}")
    assert [dispute.status for dispute in example.disputes.values()] == [Status.RULED, Status.OPEN]
    assert proposal_for(store, example).conclusion == example.rulings["r1"].decision
    assert proposal_for(store, example, "d2").conclusion in ("upheld", "depends on a reading")
    with Store(tmp_path / "elsewhere") as elsewhere:
        install_examples(elsewhere)
        assert elsewhere.games.get(example.id).seal == example.seal
