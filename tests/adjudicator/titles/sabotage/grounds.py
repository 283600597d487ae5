"""What holds for every record: its facts fit the position, and each effect names what it rests on."""

import re
from operator import attrgetter

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.referee import Referee
from adjudicator.titles.sabotage import RULESET, box
from adjudicator.titles.sabotage.names import known_items
from domain.core.facts import Blurred
from domain.titles.sabotage import piece_facts as facts
from tests.adjudicator.titles.whole import assert_whole

OF_THE_GAME = {"turn", "phase", "result", "loot", "arrivals", "links", "cards", "attack:enemies"}
OF_THE_GAME |= {
    "event:",
    "reaction:",
    "life:",
    "has:",
    "item:",
    box.BARRELS,
    box.NESTS,
    box.MASKED,
    box.SPECIALS,
}
FAMILIES = {
    "piece": "at life kind stealth wounds critical actions saved uniform check attack active used has "
    "reaction mask who",
    "tile": "item gas smoke nest door enemies trapdoor entrance",
    "terrain": "alarm event power switch",
}
# For an effect of a rule, the kinds of subject that are always among its causes.
RESTS_ON = {
    "action.save": {"ActionsSpent": "saved"},
    "alarm.noise": {"AlarmTriggered": "attack", "StealthChanged": "attack", "Unchanged": "attack"},
    "alarm.off": {"AlarmStopped": "at"},
    "alarm.spotted": {"AlarmTriggered": "stealth", "Unchanged": "alarm"},
    "barrel.enemy-fire": {"Spared": "attack"},
    "barrel.target": {"PieceLeft": "attack", "Spared": "attack"},
    "blast.commandos": {"PieceLeft": "attack at"},
    "blast.powerful": {"PieceLeft": "attack", "ItemRemoved": "attack"},
    "enemy.door": {"DoorSet": "at"},
    "enemy.move": {"Unchanged": "at"},
    "enemy.sentry": {"Unchanged": "at"},
    "enemy.visible": {"Spared": "attack stealth"},
    "equipment.held": {"ItemLost": "has", "ItemLaid": "at", "ItemRemoved": "item"},
    "gas.expiry": {"GasExpired": "gas", "Unchanged": "gas"},
    "gas.kills": {"GasReleased": "life", "PieceLeft": "gas", "Unchanged": "gas"},
    "gas.mask": {"Spared": "gas kind"},
    "goliath.alarm": {"AlarmTriggered": "attack"},
    "goliath.blast": {"PieceLeft": "attack", "Spared": "attack", "ItemRemoved": "attack"},
    "goliath.control": {"Exploded": "at", "PieceMoved": "at"},
    "goliath.door": {"Unchanged": "at"},
    "goliath.explode": {"Exploded": "at", "Unchanged": "stealth"},
    "goliath.gas": {"Spared": "gas kind"},
    "goliath.immune": {"Spared": "attack"},
    "goliath.no-nest": {"KindChanged": "at"},
    "goliath.reaction": {"ReactionOwed": "at stealth active", "Exploded": "active at stealth"},
    "goliath.wire": {"PieceLeft": "at", "ItemLaid": "life", "Spared": "life", "Unchanged": "life"},
    "loot.draw": {"StealthChanged": "item"},
    "melee.stealthy": {"Attacked": "at stealth", "PieceLeft": "attack", "Unchanged": "attack"},
    "mortar.hits": {"WoundsChanged": "attack", "Spared": "attack"},
    "mortar.stealthy": {"Spared": "attack stealth"},
    "mortar.target": {"Attacked": "at"},
    "move.door": {"DoorSet": "at", "ItemLost": "has"},
    "move.enter": {"PieceLeft": "at"},
    "objective.use": {"ObjectiveUsed": "at"},
    "panzerfaust.range": {"Attacked": "at", "ItemLost": "has"},
    "piece.gone": {"PieceReturned": "life"},
    "reaction.fire": {"ReactionOwed": "at stealth", "Attacked": "at"},
    "shoot.hit": {"Attacked": "at", "PieceLeft": "attack", "Spared": "attack", "WoundsChanged": "attack"},
    "smoke.hide": {"StealthChanged": "smoke at"},
    "smoke.lasts": {"Unchanged": "smoke"},
    "smoke.small": {"Attacked": "at", "SmokeLaid": "attack", "Unchanged": "smoke"},
    "stealth.check": {"CheckOwed": "at stealth"},
    "stealth.tile": {"StealthChanged": "at"},
    "stealth.uniform": {"Unchanged": "uniform"},
    "step.forgotten": {"Spared": "attack"},
    "wound.critical": {"ConditionChanged": "wounds", "PieceLeft": "critical", "Unchanged": "critical"},
}
_OF_A_TILE = attrgetter(
    *("terrain", "size", "indoor", "spaces", "at", "links"),
    *("entrance", "barricaded", "switch", "trapdoor", "smoke", "planted"),
)
_OF_A_PIECE = attrgetter(
    *("kind", "tile", "masked", "visible", "sentry", "dice"),
    *("goal", "used", "wounds", "saved", "disguised"),
)
# A sentence from which a name has dropped out.
HOLE = re.compile(r"  | [.,]( |$)|^ ")


def is_subject(position, subject):
    family, *names = subject.removeprefix("presumed:").split(":")
    if subject in OF_THE_GAME or family == "card":
        return True
    known = {"piece": RULESET.pieces(position), "tile": position.tiles, "terrain": position.terrains}
    second = {"has": known_items(position), "item": known_items(position), "door": position.tiles}
    return any(
        family in families.split() and names[0] in known[kind] for kind, families in FAMILIES.items()
    ) and (names[1] in second[family] if family in second else len(names) == 1)


def assert_sound(steps, options):
    """`steps` start with the set-up."""
    position = RULESET.model.empty()
    for step in steps:
        for fact in step.facts:
            _assert_fits(fact, position)
            fact.apply(position)
        assert step.actor in ("", *RULESET.pieces(position))
        for finding in step.findings:
            assert finding.message and not HOLE.search(finding.message), finding
            for piece, debt in finding.owed:
                assert piece in ("", *RULESET.pieces(position)) and is_subject(position, debt), finding
        for roll in step.rolls:
            assert roll.piece == step.actor or roll.piece in step.text.split() or len(step.rolls) > 1
            friend = roll.piece != "enemies" and position.piece(roll.piece).is_friend
            assert (roll.sides, roll.side) == (6, "commandos" if friend else "enemies")
            assert roll.purpose in ("shot", "reroll", "stealth check", *step.text.split(), "bombardment")
            assert roll.reroll == (roll.purpose == "reroll")
    assert_whole(steps, RULESET.catalogue, lambda subject: is_subject(position, subject))
    if not position.unknown:
        _assert_laid_out_the_same(position, options)


def _assert_fits(fact, position):
    needed = RESTS_ON.get(fact.rule, {}).get(type(fact).__name__, "")
    assert set(needed.split()) <= {cause.split(":")[0] for cause in fact.causes}, fact
    assert not HOLE.search(fact.text), fact
    assert fact.text or not fact.derived or position.unknown or isinstance(fact, Blurred), fact
    piece = position.pieces.get(getattr(fact, "piece", ""))
    if piece and piece.tile:
        if isinstance(fact, facts.PieceLeft | facts.Exploded) and not (
            piece.is_commando and isinstance(fact, facts.Exploded)
        ):
            assert fact.tile == piece.tile, fact
        if isinstance(fact, facts.PieceMoved | facts.Attacked):
            assert fact.origin == piece.tile, fact


def _assert_laid_out_the_same(position, options):
    again = Referee(RULESET, options)
    assert judge_setup(again, "\n".join(RULESET.describe(position)), "")[1] == []
    assert _layout(again.position) == _layout(position)


def _layout(position):
    tiles = {
        tile.name: (_OF_A_TILE(tile), sorted(tile.items), tile.gas is None)
        for tile in position.standing_tiles()
    }
    pieces = {
        piece.name: (_OF_A_PIECE(piece), sorted(piece.items))
        for piece in position.pieces.values()
        if piece.tile in tiles or piece.is_commando
    }
    return tiles, pieces, tiles.keys() & position.nests
