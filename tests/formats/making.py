"""Writes the current format's fixture: a store with every kind of event and fact, what it shows, and its
exports. `--again` replaces that of a format which is not released yet.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from adjudicator.services.access.links import issue_link, revoke_link
from adjudicator.services.access.sharing import claim, set_visibility
from adjudicator.services.boxes import read_box, save_box
from adjudicator.services.boxes.drafts import Draft
from adjudicator.services.boxes.saved import PROFILES, SETUPS, save_profile, save_setup
from adjudicator.services.disputes import correct, raising
from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.services.evidence import export_archive
from adjudicator.services.examples import install_examples
from adjudicator.services.games import amend_listing
from adjudicator.services.games.branching import Departure, keep_branch, what_if
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.recording import Seen, log_step, referee_at
from adjudicator.services.logging.offers import Pointer
from adjudicator.services.logging.tapped_steps import Taps, log_taps
from adjudicator.services.logging.undoing import undo
from adjudicator.services.review import add_comment, withdraw_comment
from adjudicator.services.tournaments import clock, judge_desk, organising, reporting, rounds, seating
from adjudicator.services.tournaments.games import link_record, unlink_game
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.table_state import state_at
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.copying import back_up
from adjudicator.titles.examples import examples
from adjudicator.titles.records import check
from domain.access.aggregate import Role, Target, Visibility
from domain.core.events import FORMAT
from domain.game import ruling
from domain.game.dispute import Claim
from domain.game.step import Source
from domain.tournament.terms import Conditions, Terms
from tests.cases import FIXTURES, case_files
from tests.formats.reading import STORES, ids_in, kinds_lacking, shown_by

DUEL = """Game: trenches
Title: A duel in the café
map 9 by 12
french fr1 at C5 with rifle
german de1 at G5 with rifle
turn 1
fr1 fire de1 roll 5
de1 fire fr1 roll 2
"""
ITEM = "Game: sabotage\nitem rope\n"


def every_fact(store):
    """The shortest records that between them hold every kind of fact."""
    records = [
        ITEM,
        *(path.read_text(encoding="utf-8") for path in case_files()),
        *(each.text for each in examples()),
    ]
    seen = set()
    for record in sorted(records, key=len):
        report = check(record)
        kinds = {type(fact) for step in (report.setup, *report.steps) for fact in step.facts}
        if kinds - seen:
            seen |= kinds
            import_record(store, record)


def disputes(store):
    game_id, player, judge = import_record(store, DUEL).game.id, "Table 1", "Judge"
    raising.raise_dispute(store, game_id, "s2", Claim("Attacker", "It was a six."), Stamp(player))
    raising.add_claim(store, game_id, "d1", Claim("Defender", "It hit anyway.", "de1 hits 1"), Stamp(player))
    raising.comment(store, game_id, "d1", "Both saw the die.", Stamp(judge))
    remedies = [
        ruling.Correct("s2", "fr1 fire de1 roll 6"),
        ruling.Adopt("melee.tie", "both", whole_game=True),
        ruling.Warn("attacker"),
        ruling.Penalise("defender", 1),
    ]
    rule(store, game_id, "d1", Order(ruling.Decision.UPHELD, "A six.", remedies), None, Stamp(judge))
    raising.appeal(store, game_id, "d1", "The die was cocked.", Stamp(player))
    overturning = Order(ruling.Decision.REJECTED, "It was.", [ruling.TakeBack()], overturns=True)
    rule(store, game_id, "d1", overturning, None, Stamp("Head judge"))
    later = [
        [ruling.LetStand()],
        [ruling.Adopt("melee.tie", "both")],
        [ruling.Rewind("s2"), ruling.SetResult("draw")],
    ]
    for number, remedies in enumerate(later, 2):
        raising.raise_dispute(store, game_id, "s3", Claim("Defender", "Too far."), Stamp(player))
        rule(
            store,
            game_id,
            f"d{number}",
            Order(ruling.Decision.UPHELD, "So ruled.", remedies),
            None,
            Stamp(judge),
        )
    raising.raise_dispute(store, game_id, "s1", Claim("Defender", "Wrong turn."), Stamp(player))
    raising.withdraw(store, game_id, "d5", "It was right.", Stamp(player), judge=False)


def play_at_the_table(store):
    game = import_record(store, DUEL).game
    referee = referee_at(game)
    shot = next(each for each in referee.ruleset.choices(referee.position, referee.options) if each.odds)
    taps = Taps(Pointer(shot.line, shot.actor, shot.target), dice=Source.SERVER)
    log_taps(store, game.id, taps, Seen.of(game), Stamp("Table 2"))
    game = undo(store, game.id, Seen.of(store.games.get(game.id)), Stamp("Table 2"), "Wrong man")
    keep_branch(store, what_if(game, "s2", Departure.REPLACE, "fr1 fire de1 roll 1"), "A miss", Stamp())


def about_a_game(store):
    game = import_record(store, DUEL).game
    add_comment(store, game.id, "s1", "A bold opening.", Stamp("Player"))
    gone = add_comment(store, game.id, "s2", "Or not.", Stamp("Player"))
    withdraw_comment(store, game.id, gone.id, Stamp("Player"), judge=False)
    wired = ruling.Correct("setup", f"{game.timeline.step(0).line}\nwire at A1")
    correct(store, game.id, [wired], "Forgot the wire", None, Stamp())
    amend_listing(store, game.id, Stamp(), title="A duel by the wire", put_away=True)
    amend_listing(store, game.id, Stamp(), put_away=False)


def tournament(store):
    terms = Terms("Club night", "trenches", conditions=Conditions(minutes=60))
    event = organising.create_tournament(store, terms, [f"Player {n}" for n in range(1, 5)], Stamp()).id

    def do(action, *arguments, **keywords):
        return action(store, event, *arguments, Stamp("Organiser"), **keywords)

    do(organising.amend_terms, Terms("Club night, spring", "trenches", conditions=terms.conditions))
    first, *_, late = do(organising.enter, ["Player 5"]).entrants
    do(organising.rename, first, "Player One")
    do(organising.set_withdrawn, late, True)
    do(organising.set_withdrawn, late, False)
    do(organising.appoint_judge, "Judge")
    do(organising.release_judge, "Judge")
    do(rounds.pair_round, 1)
    do(seating.cancel_round, 1)
    tables = do(rounds.pair_round, 1).tables
    # One of a pair takes a bye, and then the other plays whoever had the first: a table is cleared.
    pair, (resting,) = tables[1, 1].entrants, tables[1, 3].entrants
    do(seating.seat, 1, pair[:1])
    do(seating.seat, 1, (pair[0], resting))
    do(clock.start_clock, 1)
    do(link_record, (1, 1), DUEL)
    do(unlink_game, (1, 1), "The wrong game")
    do(link_record, (1, 1), f"{DUEL}set result attacker")
    state = state_at(store, get_tournament(store, event), (1, 1))
    do(reporting.confirm, (1, 1), state.table.entrants[0], state.fingerprint)
    do(reporting.enter_result, (1, 2), "draw")
    do(reporting.withdraw_entry, (1, 2))
    do(reporting.concede, (1, 2), tables[1, 2].entrants[0])
    do(clock.call_time, 1)
    do(clock.take_back_call, 1)
    do(seating.request_bye, 2, late, "1/2")
    log_step(store, state.table.game, "set result draw", None, Stamp("Table 1"))
    do(reporting.agree, (1, 1), state_at(store, get_tournament(store, event), (1, 1)).fingerprint)
    do(judge_desk.penalise, first, "1/2", "Late")
    do(judge_desk.lift_penalty, next(iter(do(judge_desk.penalise, late, "1", "Slow play").penalties)))
    do(judge_desk.adopt_reading, "melee.tie = both", "Ruled at table 1")
    do(organising.finish)
    do(organising.reopen)


def boxes_and_setups(store):
    for name in ("Kept", "Discarded"):
        profile = save_profile(store, "trenches", name, {"melee.tie": "both"}, "owner", Stamp())
        setup = save_setup(store, Draft("trenches", "map 9 by 12"), name, "owner", Stamp())
    save_box(store, read_box((FIXTURES / "boxes" / "sabotage.txt").read_text(encoding="utf-8")), "", Stamp())
    save_setup(
        store, Draft("trenches", "map 3 by 3", given={"melee.tie": "both"}), "With options", "", Stamp()
    )
    PROFILES.discard(store, profile.id, Stamp())
    SETUPS.discard(store, setup.id, Stamp())


def private_import(store, folder):
    """Gives the token of the one link that opens it."""
    with Store(folder / "elsewhere") as elsewhere:
        target = Target.game(
            import_record(store, export_game(elsewhere, import_record(elsewhere, DUEL).game.id)).game.id
        )
    set_visibility(store, target, Visibility.PRIVATE, Stamp())
    gone = issue_link(store, target, Role.JUDGE, "Judge", Stamp()).link
    claim(store, target, gone)
    revoke_link(store, target, gone.id, Stamp())
    return issue_link(store, target, Role.SPECTATOR, "Spectator", Stamp()).token


def write_exports(store, path):
    """With the examples, whose ids a later version uses for other events."""
    install_examples(store)
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=9) as file:
        for each in ids_in(store, "game"):
            file.writestr(f"{each}.txt", export_game(store, each))
        for each in ids_in(store, "tournament"):
            file.writestr(f"{each}.zip", export_archive(store, each))


def main():
    path = STORES / f"format-{FORMAT}.sqlite"
    if path.exists() and "--again" not in sys.argv:
        sys.exit(f"{path.name} exists. A released format's fixture is never rewritten.")
    with TemporaryDirectory() as folder, Store(folder) as store:
        for fill in (every_fact, disputes, play_at_the_table, about_a_game, tournament, boxes_and_setups):
            fill(store)
        token = private_import(store, Path(folder))
        if lacking := kinds_lacking(store):
            sys.exit(
                f"Nothing here stores {', '.join(lacking)}. Add an event to this file, a fact to a case."
            )
        path.unlink(missing_ok=True)
        back_up(store, path)
        shown = json.dumps({"token": token, "shown": shown_by(store, token)}, ensure_ascii=False, indent=1)
        path.with_suffix(".json").write_text(f"{shown}\n", encoding="utf-8")
        write_exports(store, STORES / f"format-{FORMAT}-exports.zip")


if __name__ == "__main__":
    main()
