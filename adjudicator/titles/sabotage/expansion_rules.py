"""The rules of Secret Weapons, whose rulebook we hold whole."""

from adjudicator.engine.catalogue import Clause, Rule
from adjudicator.titles.sabotage.terms import ASSUMED, PRINTED

EXPANSION_RULES: list[Rule] = []

# Each topic, and the section of the rulebook that covers it.
_SECTIONS = {
    "The box": "Game Components",
    "Explosives": "Panzerfaust, and the notes under Gas Barrel and Goliath",
    "Smoke": "Smoke Grenade",
    "Gas": "Gas Barrel",
    "Mortar": "Mortar",
    "Goliath": "Goliath",
    "Paratrooper": "Paratrooper",
}


def _printed(rule: str, topic: str, says: str, *assumed: str, breakable: bool = True) -> Rule:
    source = f"Secret Weapons rulebook: {_SECTIONS[topic]}"
    clauses = tuple(Clause(ASSUMED, clause) for clause in assumed)
    EXPANSION_RULES.append(Rule(rule, PRINTED, topic, says, source, clauses, breakable))
    return EXPANSION_RULES[-1]


BOX_LIMITS = _printed(
    "box.limits",
    "The box",
    "The box has 8 barrels, 2 nests, 10 special tokens (Goliath or paratrooper) and 9 masked regulars.",
    "No more than these are in play at once.",
)

PANZERFAUST_RANGE = _printed(
    "panzerfaust.range",
    "Explosives",
    "A Panzerfaust reaches an adjacent tile, needs no roll, and is used up.",
    "It can also be fired at the shooter's own tile.",
)
BLAST_POWERFUL = _printed(
    "blast.powerful",
    "Explosives",
    "A Panzerfaust or TNT destroys the objectives, equipment and enemies on its tile, "
    "Goliaths and barrels included.",
    breakable=False,
)

SMOKE_SMALL = _printed(
    "smoke.small", "Smoke", "A smoked tile counts as small. The grenade is thrown at a tile in range."
)
SMOKE_HIDE = _printed(
    "smoke.hide",
    "Smoke",
    "Visible commandos on the tile turn stealthy when the smoke lands, whoever else is there.",
    breakable=False,
)
SMOKE_LASTS = _printed(
    "smoke.lasts", "Smoke", "Smoke stays until its terrain is dismantled.", breakable=False
)
TOKEN_RED = _printed(
    "token.red",
    "Smoke",
    "A token laid red side up, as thrown smoke is, cannot be taken.",
    "Planted TNT lies red side up too.",
)

BARREL_TARGET = _printed(
    "barrel.target",
    "Gas",
    "A barrel is attacked as an enemy unit is, but only if the player chooses: spare hits may be lost.",
    breakable=False,
)
BARREL_ENEMY_FIRE = _printed("barrel.enemy-fire", "Gas", "Enemy shots cannot destroy a barrel.")
BARREL_SPACE = _printed("barrel.space", "Gas", "A barrel takes no space on its tile.", breakable=False)
GAS_KILLS = _printed(
    "gas.kills",
    "Gas",
    "A destroyed barrel eliminates every character on its tile, stealthy or visible, "
    "and raises no alarm itself.",
    breakable=False,
)
GAS_MASK = _printed("gas.mask", "Gas", "Masked characters survive the gas.", breakable=False)
GAS_EXPIRY = _printed(
    "gas.expiry",
    "Gas",
    "The gas works until the end of the turn, on whoever enters its tile too. Then the token is gone.",
    breakable=False,
)

MORTAR_OUTDOOR = _printed(
    "mortar.outdoor", "Mortar", "The mortar is fired from an outdoor tile, for 2 actions."
)
MORTAR_TARGET = _printed(
    "mortar.target",
    "Mortar",
    "It aims at an outdoor tile of any terrain, but not the shooter's own or one adjacent to it.",
)
MORTAR_HITS = _printed(
    "mortar.hits",
    "Mortar",
    "Hits are counted as for a shot. Those left when no soldier remains must go to the visible commandos "
    "and the escorts on the tile. Grenades and bombardment hit visible characters too.",
    "A barrel or a Goliath absorbs none of those hits.",
    "The hits of a grenade or a bombardment are shared out in the same way.",
)
MORTAR_STEALTHY = _printed(
    "mortar.stealthy",
    "Mortar",
    "The mortar cannot hit a stealthy character.",
    "Nor can a grenade or a bombardment.",
)

GOLIATH_ACTIVATION = _printed(
    "goliath.activation",
    "Goliath",
    "All Goliaths of a terrain are active while a soldier is in a nest there. "
    "An inactive one neither moves nor explodes, unless a commando controls it.",
)
GOLIATH_DOOR = _printed(
    "goliath.door",
    "Goliath",
    "A Goliath moves as enemies do, but passes a locked door only if a soldier was on the tile "
    "that it starts from.",
)
GOLIATH_EXPLODE = _printed(
    "goliath.explode",
    "Goliath",
    "In the shooting step an active Goliath explodes if, and only if, a visible commando is on its tile. "
    "It never shoots.",
)
GOLIATH_REACTION = _printed(
    "goliath.reaction",
    "Goliath",
    "An active Goliath explodes when a visible commando enters or leaves its tile.",
)
GOLIATH_BLAST = _printed(
    "goliath.blast",
    "Goliath",
    "The blast eliminates every character on the tile and destroys its equipment and objectives. "
    "It leaves no token.",
    "Smoke survives any blast.",
    breakable=False,
)
GOLIATH_ALARM = _printed(
    "goliath.alarm", "Goliath", "The blast triggers the terrain's alarm.", breakable=False
)
GOLIATH_IMMUNE = _printed(
    "goliath.immune",
    "Goliath",
    "Only a powerful explosive, a Goliath's blast or a cut wire removes a Goliath. "
    "No bullet, knife, grenade or mortar does.",
)
GOLIATH_WIRE = _printed(
    "goliath.wire",
    "Goliath",
    "A commando on its tile can cut its wire. There is no blast, and a TNT charge takes its place.",
)
GOLIATH_CONTROL = _printed(
    "goliath.control",
    "Goliath",
    "From a nest, a commando moves a Goliath of that terrain one tile, or blows it up, for each action.",
    "Walls and locked doors stop it.",
)
GOLIATH_NO_NEST = _printed(
    "goliath.no-nest",
    "Goliath",
    "A Goliath that arrives on a terrain with no nest becomes a paratrooper.",
    breakable=False,
)
GOLIATH_GAS = _printed("goliath.gas", "Goliath", "Gas does not affect a Goliath.", breakable=False)

PARATROOPER_REROLL = _printed(
    "paratrooper.reroll", "Paratrooper", "A paratrooper has 3 dice, and rerolls one that missed, never more."
)
PARATROOPER_SEPARATE = _printed(
    "paratrooper.separate", "Paratrooper", "Each paratrooper's dice are rolled apart from the group's."
)
