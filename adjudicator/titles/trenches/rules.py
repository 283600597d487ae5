"""Every rule of The Trench Cleaners that we hold, and a name for each thing that we do not."""

from adjudicator.engine.catalogue import Clause, Rule
from domain.core.verdict import Authority

_PRINTED, _ASSUMED, _NONE = Authority.PRINTED, Authority.ASSUMED, Authority.NONE
_BASE = "The Trench Cleaners, first page of the base rules"
_BOOK = "Grabenfeger versus Trench gun"
_OURS = "Our assumption: no text that we hold says so"
_LACKING = "The Trench Cleaners, a part of the base game that we do not hold"


def _printed(id: str, topic: str, says: str, source: str, *assumed: str, breakable: bool = True) -> Rule:
    return Rule(id, _PRINTED, topic, says, source, tuple(Clause(_ASSUMED, c) for c in assumed), breakable)


def _assumed(id: str, topic: str, says: str) -> Rule:
    return Rule(id, _ASSUMED, topic, says, _OURS)


def _lacking(id: str, topic: str, says: str, source: str = _LACKING) -> Rule:
    return Rule(id, _NONE, topic, says, source, breakable=False)


def _owners(id: str, topic: str, what: str) -> Rule:
    says = f"We do not hold {what}. The record is taken on trust, unless you enter that from your box."
    return Rule(id, _NONE, topic, says, _LACKING)


_TURN = "The turn"
TURN_ORDER = _printed(
    "turn.order", _TURN, "A turn goes: reinforcements, gas drift, the event, and then the men act.", _BASE
)
ACTION_ONE = _assumed(
    "action.one",
    _TURN,
    "In one turn a man does one kind of thing: he moves, fires, primes and throws or launches, primes and "
    "fires the flare, reloads, cuts wire or takes the photograph. Leaving the map belongs to a move. "
    "Fighting and fleeing gas cost nothing.",
)
EVENT_TABLE = _owners("event.table", _TURN, "the event table")
NO_SCENARIO = _lacking(
    "scenario.unnamed", _TURN, "Only a scenario has rules for this, and the record does not name that one."
)

_MOVING = "Movement"
MOVE_ADJACENT = _printed(
    "move.adjacent", _MOVING, "Each area entered shares a side with the last. No step is diagonal.", _BASE
)
MOVE_ALLOWANCE = _owners("move.allowance", _MOVING, "how far a man moves in a turn")
MAP_EDGE = _lacking("map.edge", _MOVING, "Outside a scenario's exits, we hold no rule for leaving the map.")
MAP_OBSTACLES = _owners("map.obstacles", _MOVING, "what gas and obstacles do to a move, or what blocks fire")
WIRE_CUTTING = _lacking("wire.cutting", _MOVING, "We do not hold how wire is cut. The wire is removed.")

_KIT = "Equipment"
EQUIPMENT_HELD = _printed("equipment.held", _KIT, "A man uses only what he has.", f"{_BOOK}, throughout")
EQUIPMENT_DROPPED = _assumed(
    "equipment.dropped",
    _KIT,
    "What a man carried, the camera too, lies in his area once he is dead or out. A man there may take it.",
)
EQUIPMENT_TAKING = _lacking("equipment.taking", _KIT, "We do not hold what it costs to pick something up.")

_ARRIVING = "Reinforcements"
REINFORCE_ROLL = _printed(
    "reinforce.roll", _ARRIVING, "At most as many men arrive as a D10 shows. A 0 brings none.", _BASE
)
REINFORCE_BLUE = _printed("reinforce.blue", _ARRIVING, "Men arrive on blue areas that are free.", _BASE)
REINFORCE_BOWL = _lacking(
    "reinforce.bowl",
    _ARRIVING,
    "We cannot tell how many men should have come: the bowl or the blue areas may have run out, or the "
    "record gives no roll.",
)

_GAS = "Gas"
GAS_DRIFT = _printed(
    "gas.drift",
    _GAS,
    "Each gas counter gets one D10 a turn. On 0 it is removed; on 1 it goes east, 2 west, 3 north and "
    "4 south; on 5 or more it stays.",
    _BASE,
)
GAS_FLEE = _printed("gas.flee", _GAS, "A man in gas moves to an adjacent area.", _BASE)
GAS_SAFEST = _lacking("gas.safest", _GAS, "We cannot tell which adjacent area is the safest to flee to.")

_FIRE = "Fire"
_TABLE = f"{_BOOK}, Fire Table"
_WEAPONS = f"{_BOOK}, The New Weapons"
FIRE_TABLE = _printed(
    "fire.table",
    _FIRE,
    "A pistol, trench gun or MP18 hits on a D6 of 4, 2, 3 and 4 or more at 0, 1, 2 and 3 areas. A rifle, "
    "machine gun or Chauchat needs 2, 3, 4 and 5 at 1 to 4 areas, and 6 beyond. A flamethrower needs 2 at "
    "1 to 4 areas, or 5 when its man is alone.",
    _TABLE,
)
FIRE_RANGE = _printed("fire.range", _FIRE, "No shot is fired where the fire table is blank.", _TABLE)
FIRE_LINE = _assumed("fire.line", _FIRE, "A shot goes along a row or a column.")
FIRE_RATE = _printed(
    "fire.rate", _FIRE, "A rifle fires twice in a turn at most.", f"{_WEAPONS}: Vivien-Bessières"
)
FIRE_AMMO = _printed(
    "fire.ammo",
    _FIRE,
    "Each shot of an MP18, a trench gun or a rifle grenade comes with a D10 for ammunition. With other "
    "weapons that die is optional.",
    _WEAPONS,
    "A 0 on it empties the weapon.",
)
FIRE_READY = _printed(
    "fire.ready", _FIRE, "A weapon that is empty or jammed cannot fire until it is reloaded.", _WEAPONS
)
FIRE_REPEAT = _lacking("fire.repeat", _FIRE, "We hold no rate of fire but the rifle's and the Chauchat's.")
FIRE_MODIFIER = _owners("fire.modifier", _FIRE, "what is added to each die of a shot")
FIRE_RELOAD = _lacking("fire.reload", _FIRE, "We hold no rule for reloading, except the Chauchat's.")
DAMAGE_TABLE = _owners("damage.table", _FIRE, "the damage table for fire, grenades and shells")

_NEW = "MP18 and trench gun"
MP18_BURST = _printed(
    "mp18.burst",
    _NEW,
    "A burst is exactly four D6 at one target, applied one after another, and then four D10.",
    f"{_WEAPONS}: Bergmann MP18",
)
MP18_JAM = _printed(
    "mp18.jam",
    _NEW,
    "A 0 or 1 among a burst's D10 jams the MP18. The burst's shots still count.",
    f"{_WEAPONS}: Bergmann MP18",
)
TRENCHGUN_SPREAD = _printed(
    "trenchgun.spread",
    _NEW,
    "Men in the two areas beside the target, across the line of fire, take a hit of power 1. An area "
    "counts only if it has the same shape as the target's.",
    f"{_WEAPONS}: Winchester M97",
    "The firer's own side is hit too.",
)
TRENCHGUN_SIDES = _lacking(
    "trenchgun.sides", _NEW, "A shot along no row or column has no left and right that we can work out."
)
TRENCHGUN_SYMBOL = _lacking(
    "trenchgun.symbol",
    _NEW,
    "An American with the trench gun bears an ammunition symbol. We do not hold what that symbol does.",
    f"{_WEAPONS}: Winchester M97",
)

_GRENADES = "Grenades"
_LAUNCHER = f"{_WEAPONS}: Vivien-Bessières"
GRENADE_PRIME = _printed(
    "grenade.prime", _GRENADES, "The pin is pulled before a grenade is thrown or launched.", _LAUNCHER
)
GRENADE_RANGE = _printed(
    "grenade.range",
    _GRENADES,
    "A grenade goes 1 or 2 areas by hand, a bag 1, a rifle grenade 1 to 4.",
    _TABLE,
)
GRENADE_THROW = _printed(
    "grenade.throw",
    _GRENADES,
    "On a D10 of 5 or more a grenade lands where it was aimed. Otherwise it disperses.",
    _TABLE,
    "It is used up, and lies where it landed until the turn ends.",
)
LAUNCHER_NEEDS = _printed("launcher.needs", _GRENADES, "A launch takes a rifle and a grenade.", _LAUNCHER)
LAUNCHER_RATE = _printed(
    "launcher.rate",
    _GRENADES,
    "In a turn a man launches one grenade or fires his rifle, not both.",
    _LAUNCHER,
)
LAUNCHER_THROWBACK = _printed(
    "launcher.throwback", _GRENADES, "Nobody can throw a launched grenade back.", _LAUNCHER
)
GRENADE_DISPERSION = _owners("grenade.dispersion", _GRENADES, "the dispersion diagram")
GRENADE_BLAST = _lacking(
    "grenade.blast", _GRENADES, "We do not hold whether a blast reaches beyond the area where it falls."
)
GRENADE_THROWBACK = _lacking("grenade.throwback", _GRENADES, "We do not hold how a grenade is thrown back.")

_CHAUCHAT = "Chauchat"
CHAUCHAT_FIRE = _printed(
    "chauchat.fire",
    _CHAUCHAT,
    "It fires any number of shots in a turn, at enemies in a straight line, until none is in sight or it "
    "jams. Once that firing ends, as another man acts or the turn ends, it is empty.",
    f"{_WEAPONS}: Chauchat",
    "It jams on an ammunition die of 0.",
)
CHAUCHAT_RELOAD = _printed(
    "chauchat.reload",
    _CHAUCHAT,
    "Reloading it takes a loader in an adjacent area.",
    f"{_WEAPONS}: Chauchat",
    "The gunner or the loader spends the action.",
)
CHAUCHAT_MOVE = _printed(
    "chauchat.move",
    _CHAUCHAT,
    "Its carrier moves one area a turn at most, and never moves and fires it in the same turn.",
    f"{_WEAPONS}: Chauchat",
)

_MELEE = "Hand to hand"
_ERRATA = f"{_BOOK}, Errata for Hand to Hand"
MELEE_REACH = _assumed("melee.reach", _MELEE, "The two men are in the same area, or in adjacent ones.")
MELEE_DICE = _printed(
    "melee.dice", _MELEE, "Each man rolls one D10. A wounded man rolls two, and keeps the lower.", _ERRATA
)
MELEE_DAMAGE = _printed(
    "melee.damage",
    _MELEE,
    "The lower die loses, and gives its man's fate: 0 is dead, odd is hors de combat, even is wounded.",
    _ERRATA,
    "A second wound puts him out.",
)

_SETUP = "Set-up of both scenarios"
_PLACEMENT = f"{_BOOK}, 2.0 Placement"
SETUP_GERMAN = _printed(
    "setup.german", _SETUP, "Ten Germans start in the trench, with a machine gun and an MP18.", _PLACEMENT
)
SETUP_MACHINEGUN = _printed(
    "setup.machinegun",
    _SETUP,
    "The machine gun starts more than three areas from the north and south edges, so not in the three "
    "rows nearest to either.",
    _PLACEMENT,
    "The fourth row from an edge is too near as well.",
)
SETUP_MARKERS = _printed(
    "setup.markers",
    _SETUP,
    "Surprise, trunk and wire markers start near the trench, neither stacked nor on numbered areas, and "
    "trunks are two areas apart.",
    _PLACEMENT,
    "Near means within three areas.",
    "Trunks may be more than two areas apart.",
)

_FIRST = "The First Time"
_FIRST_SOURCE = f"{_BOOK}, 2.1 The First Time"
FIRST_SETUP = _printed(
    "first.setup", _FIRST, "Ten of the bowl's 20 French start on blue areas, two with cutters.", _FIRST_SOURCE
)
FIRST_ARRIVALS = _printed(
    "first.arrivals",
    _FIRST,
    "Turn 2 brings ten French without a roll, as far as blue areas are free. Turn 7 brings ten Americans, "
    "none earlier, who share out grenades, cutters, the Chauchat, its loader and the launcher. They count "
    "against no roll, and those without room come in the next reinforcement phase. The bowl holds 20 "
    "French in all, and from turn 6 nobody goes back into it.",
    _FIRST_SOURCE,
)
FIRST_EXIT = _printed(
    "first.exit", _FIRST, "An Allied man leaves from an exit area, and never comes back.", _FIRST_SOURCE
)
FIRST_SCORE = _printed(
    "first.score",
    _FIRST,
    "Each Allied man who leaves scores 2. A German dead or out scores 1 to a Frenchman and 2 to an "
    "American, and 1 more if he is an officer or veteran. An Allied officer or veteran dead costs 1.",
    _FIRST_SOURCE,
    "Each man counts once.",
)
FIRST_RESULT = _printed(
    "first.result",
    _FIRST,
    "At the finish, 14 points or more win for the attacker, and 12 or 13 are a draw.",
    _FIRST_SOURCE,
    "With fewer than 12 the defender wins.",
    breakable=False,
)
FIRST_CREDIT = _lacking("first.credit", _FIRST, "The record does not show who put this German out of play.")

_PHOTO = "Who Took my Photo?"
_PHOTO_SOURCE = f"{_BOOK}, 2.2 Who Took my Photo?"
PHOTO_SETUP = _printed(
    "photo.setup",
    _PHOTO,
    "A plane lies between the trench and the blue areas, and is never in a line of fire. One German has "
    "the flare. Ten raiders start on red or blue areas, with grenades but no bags.",
    _PHOTO_SOURCE,
)
PHOTO_RAIDERS = _printed(
    "photo.raiders",
    _PHOTO,
    "Raiders always have a pistol and cutters, never have a rifle, and get no reinforcements.",
    _PHOTO_SOURCE,
)
PHOTO_NIGHT = _printed(
    "photo.night", _PHOTO, "Nobody fires further than 3 areas, except under the flare.", _PHOTO_SOURCE
)
PHOTO_FLARE = _printed(
    "photo.flare",
    _PHOTO,
    "The flare is primed and then fired, once in a game.",
    _PHOTO_SOURCE,
    "It lights the whole map until that turn ends.",
)
PHOTO_CAMERA = _printed(
    "photo.camera",
    _PHOTO,
    "A raider up to four areas from the plane spends his action, and has the camera. The plane is removed.",
    _PHOTO_SOURCE,
)
PHOTO_EXIT = _assumed("photo.exit", _PHOTO, "Any raider may leave the map, but only from a blue area.")
PHOTO_RESULT = _printed(
    "photo.result",
    _PHOTO,
    "The attacker wins when the camera's bearer leaves the map from a blue area. If the game finishes "
    "without that, the defender wins.",
    _PHOTO_SOURCE,
    breakable=False,
)

RULES = tuple(rule for rule in tuple(globals().values()) if isinstance(rule, Rule))
