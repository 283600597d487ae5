"""What holds for every record: its facts fit the position, and each names what it rests on."""

import re

from adjudicator.titles.trenches import RULESET
from domain.titles.trenches import facts, subjects
from domain.titles.trenches.position import FAULTS, FIREARMS, ITEMS, MARKERS
from tests.adjudicator.titles.whole import assert_whole

OF_THE_GAME = {"turn", "phase", "result", "score", "flare", "event", "bowl", "conduct"}
OF_THE_GAME |= {subjects.REINFORCEMENT_ROLL, subjects.ARRIVALS, subjects.STRANGERS}
OF_A_MAN = (subjects.place_of, subjects.state_of, subjects.action_of, subjects.deed_of, subjects.hits_on)
# These always follow from something, unless the table has stated them.
CAUSED = (
    *(
        facts.ShotFired,
        facts.HitTaken,
        facts.ShotMissed,
        facts.ManUnharmed,
        facts.ItemsDropped,
        facts.ItemLost,
    ),
    *(facts.WeaponFailed, facts.WeaponHeldOut, facts.GasDrifted, facts.GrenadeRemoved, facts.PointsScored),
)
STATED = ("", "record.setup", "step.set", "step.seen")
# For an effect of a rule, the kinds of subject that are always among its causes.
RESTS_ON = {
    "chauchat.fire": {"WeaponFailed": "deed"},
    "equipment.dropped": {"Blurred": "state", "ItemsDropped": "state"},
    "event.table": {"MarkerPlaced": "event"},
    "fire.table": {"ShotFired": "at", "HitTaken": "deed", "ShotMissed": "deed"},
    "first.score": {"NothingScored": "state", "PointsScored": "state"},
    "grenade.dispersion": {"GrenadeLanded": "deed"},
    "grenade.throw": {"GrenadeLanded": "deed", "ItemLost": "deed", "GrenadeRemoved": "grenade"},
    "grenade.throwback": {"GrenadeRemoved": "grenade"},
    "melee.damage": {"ManLeft": "deed", "ManUnharmed": "deed", "WoundChanged": "deed"},
    "mp18.burst": {"ShotFired": "at"},
    "photo.camera": {"MarkerRemoved": "at plane"},
    "trenchgun.spread": {"HitTaken": "at deed", "ShotMissed": "at deed"},
}
# A breach of these rules always comes of something earlier.
BROKEN_THROUGH = {
    "action.one": "action",
    "equipment.held": "has",
    "fire.rate": "action",
    "launcher.needs": "has",
    "launcher.rate": "action",
    "piece.gone": "state",
}
# The rules that only the owner's tables can decide, with the options that hold those.
FROM_THE_BOX = {
    "damage.table": {"damage.table", "grenade.blast"},
    "event.table": {"event.table"},
    "fire.modifier": {"fire.modifier"},
    "grenade.dispersion": {"grenade.dispersion"},
    "map.obstacles": {"move.cost", "fire.blocked-by"},
    "move.allowance": {"move.allowance"},
}
DICE = {"to hit": (6, 10), "burst": (6,), "damage": (6, 10)}
DICE |= dict.fromkeys(("ammunition", "jam", "grenade", "hand to hand"), (10,))
DICE |= dict.fromkeys(("reinforcements", "gas drift", "event"), (10,))
# A sentence from which a name has dropped out.
HOLE = re.compile(r"  | [.,]( |$)|^ ")


def is_subject(position, subject):
    subject = subject.removeprefix("presumed:")
    family, _, rest = subject.partition(":")
    if subject in OF_THE_GAME or family == "card":
        return True
    if family in (*MARKERS, "grenade", "dropped"):
        return not rest or position.is_area(rest.split(":")[0])
    name = rest.split(":")[0]
    his = (*(about(name) for about in OF_A_MAN), subjects.last_hit_on(name), *subjects.kit_of(name))
    return subject in his and name in RULESET.pieces(position) if rest else subject.endswith(":")


def assert_sound(steps):
    """`steps` start with the set-up."""
    position = RULESET.model.empty()
    for step in steps:
        for fact in step.facts:
            _assert_fits(fact, position)
            fact.apply(position)
        for finding in step.findings:
            assert finding.message and not HOLE.search(finding.message), finding
            if finding.verdict.flagged:
                _assert_grounded(finding, BROKEN_THROUGH.get(finding.rule, ""))
            for man, debt in finding.owed:
                assert man in ("", *RULESET.pieces(position)) and is_subject(position, debt), finding
        for roll in step.rolls:
            _assert_rolled_by_somebody(roll, step, position)
        for subject in position.unknown:
            assert is_subject(position, subject), (step.text, subject)
    assert_whole(steps, RULESET.catalogue, lambda subject: is_subject(position, subject))


def _assert_grounded(part, kinds):
    assert set(kinds.split()) <= {cause.split(":")[0] for cause in part.causes}, part
    if part.authority and part.rule in FROM_THE_BOX:
        assert FROM_THE_BOX[part.rule] & set(part.options), part


def _assert_fits(fact, position):
    assert fact.causes or fact.rule in STATED or not isinstance(fact, CAUSED), fact
    _assert_grounded(fact, RESTS_ON.get(fact.rule, {}).get(type(fact).__name__, ""))
    assert not HOLE.search(fact.text), fact
    assert getattr(fact, "marker", "gas") in MARKERS and getattr(fact, "item", "rifle") in ITEMS, fact
    assert getattr(fact, "by", "") in ("", *RULESET.pieces(position)), fact
    if isinstance(fact, facts.WeaponFailed | facts.WeaponHeldOut | facts.WeaponReadied):
        assert fact.weapon in FIREARMS and fact.fault in FAULTS, fact
    if isinstance(fact, facts.MarkerRemoved):
        assert fact.area in position.counters(fact.marker), fact
    if isinstance(fact, facts.ManLeft | facts.ItemsDropped):
        assert fact.area == position.man(fact.man).area, fact
    if isinstance(fact, facts.ShotFired | facts.GrenadeThrown):
        assert fact.origin == position.man(fact.man).area, fact
    if isinstance(fact, facts.ShotFired):
        assert fact.aim == position.man(fact.target).area, fact
        assert fact.burst == (fact.rule == "mp18.burst"), fact


def _assert_rolled_by_somebody(roll, step, position):
    assert roll.sides in DICE[roll.purpose], roll
    if roll.purpose in ("reinforcements", "gas drift", "event"):
        assert (roll.piece, roll.side) == ("", "attacker" if roll.purpose == "reinforcements" else ""), roll
    elif roll.purpose == "damage":
        assert roll.piece in RULESET.pieces(position) and roll.needed is None, roll
    else:
        assert roll.side == position.man(roll.piece).side, roll
        assert roll.piece == step.actor or roll.purpose == "hand to hand", roll
