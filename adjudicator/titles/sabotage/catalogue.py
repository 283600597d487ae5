"""The catalogue of V-Sabotage: its rules, the readings of unclear ones, and the numbers that we assume."""

from adjudicator.engine.catalogue import Catalogue, Kind, Option, Quantity, by_id, by_name
from adjudicator.engine.common_rules import COMMON_RULES, LOG
from adjudicator.engine.notation.spelling import counted
from adjudicator.titles.sabotage.base_rules import BASE_RULES
from adjudicator.titles.sabotage.expansion_rules import EXPANSION_RULES
from adjudicator.titles.sabotage.terms import COMMANDO_SIDE, ENEMY_SIDE, LOSS, WIN
from adjudicator.titles.sabotage.verbs import COMMANDO_VERBS
from domain.titles.sabotage.position import COMMANDOS, END, EVENT, LAYING, MOVEMENT, REINFORCEMENTS, SHOOTING


def _reading(name: str, rules: str, question: str, answers: dict[str, str]) -> Option:
    """The first answer is the default."""
    return Option(name, Kind.READING, question, next(iter(answers)), tuple(rules.split()), answers)


def _number(name: str, rules: str, question: str, default: int, low: int, high: int) -> Option:
    return Option(name, Kind.ASSUMED, question, str(default), tuple(rules.split()), low=low, high=high)


_READINGS = (
    _reading(
        "smoke.to-hit",
        "smoke.small shoot.hit",
        "A smoked tile counts as small. Is it also hit on 4 or more?",
        {"small": "Yes, as a small tile is", "tile": "No, it keeps its own number"},
    ),
    _reading(
        "smoke.space",
        "smoke.small move.space",
        "Does a smoked tile hold only as many characters as a small one?",
        {"tile": "No, it keeps its own spaces", "small": "Yes, only as many as a small tile"},
    ),
    _reading(
        "barrel.check",
        "barrel.target stealth.check stealth.tile",
        "The rulebook calls a barrel an enemy unit. Does it count for stealth?",
        {"no": "No, it is an enemy only as a target", "yes": "Yes, it forces a check and prevents hiding"},
    ),
    _reading(
        "nest.operator",
        "goliath.activation",
        "Can a Goliath in a nest activate Goliaths?",
        {"soldier": "No, it takes a soldier", "any": "Yes, any enemy unit will do"},
    ),
    _reading(
        "nest.timing",
        "goliath.activation",
        "When a nest is manned or emptied, when do the Goliaths follow?",
        {"continuous": "At once", "phase-start": "Only as the enemy phase starts"},
    ),
    _reading(
        "nest.contested",
        "goliath.control",
        "May a commando control Goliaths while a soldier shares the nest?",
        {"allowed": "Yes, being in the nest is enough", "forbidden": "No, he must clear it first"},
    ),
    _reading(
        "goliath.chain",
        "goliath.blast",
        "Does a Goliath's blast destroy other Goliaths and barrels on the tile?",
        {"yes": "Yes, they are destroyed too", "no": "No, they survive"},
    ),
    _reading(
        "goliath.leaving",
        "goliath.reaction goliath.blast",
        "A Goliath explodes as a commando leaves its tile. Is he caught in the blast?",
        {"caught": "Yes, he is eliminated", "escapes": "No, he gets away"},
    ),
    _reading(
        "reaction.revealed",
        "reaction.fire goliath.reaction",
        "Does a commando who is revealed by this very move draw reactions?",
        {"no": "No, he must have been visible already", "yes": "Yes, at once"},
    ),
    _reading(
        "paratrooper.must-reroll",
        "paratrooper.reroll",
        "Must a paratrooper reroll when a die missed?",
        {"yes": "Yes, always", "no": "No, the reroll may be left out"},
    ),
    _reading(
        "mortar.alarm",
        "alarm.noise alarm.terrain",
        "Whose alarm does a mortar shot at another terrain trigger?",
        {"both": "Both terrains'", "shooter": "Only the shooter's terrain's", "target": "Only the target's"},
    ),
)

_NUMBERS = (
    _number("medium.to-hit", "shoot.hit", "What must a die show to hit a medium tile?", 3, 2, 6),
    _number("large.to-hit", "shoot.hit", "What must a die show to hit a large tile?", 2, 1, 6),
    _number("stealth.fails-on", "stealth.check", "Up to which face does a stealth check fail?", 2, 1, 5),
    _number("stealth.dice", "stealth.check", "How many dice does a check roll for each enemy?", 1, 1, 6),
    _number("small.spaces", "move.space smoke.small", "How many characters fit on a small tile?", 4, 1, 99),
    _number("mauser.dice", "shoot.dice", "How many dice does a soldier with a Mauser roll?", 1, 1, 9),
    _number("mp40.dice", "shoot.dice", "How many dice does a soldier with an MP40 roll?", 2, 1, 9),
    _number("weapon.range", "shoot.range", "How many tiles away does a shot or a throw reach?", 1, 0, 9),
    _number("critical.wounds", "wound.critical", "How many wounds make a commando critical?", 3, 1, 9),
    _number("save.limit", "action.save", "How many saved actions can a commando hold?", 1, 1, 9),
    _number("give.cost", "action.points", "How many actions does it cost to give an item?", 0, 0, 3),
    _number("heal.cost", "action.points", "How many actions does first aid cost?", 1, 0, 3),
    _number("wear.cost", "action.points", "How many actions does it cost to put on a uniform?", 1, 0, 3),
    _number("barricade.cost", "action.points", "How many actions does a barricade cost?", 1, 0, 3),
)


def _more(amount: int, one: str, many: str = "") -> str:
    return f"{counted(abs(amount), one, many)} {'fewer' if amount < 0 else 'more'}"


_QUANTITIES = {
    "actions": Quantity(lambda n: f"a turn has {_more(n, 'action')}", ("action.points",), lasting=True),
    "dice": Quantity(
        lambda n: f"a shot rolls {_more(n, 'die', 'dice')}", ("shoot.dice", "paratrooper.reroll")
    ),
    "needs": Quantity(
        lambda n: f"a die must show {abs(n)} {'less' if n < 0 else 'more'} to hit",
        ("shoot.hit", "mortar.hits"),
        eases=-1,
    ),
    "range": Quantity(lambda n: f"a shot reaches {_more(n, 'tile')}", ("shoot.range", "panzerfaust.range")),
    "victims": Quantity(
        lambda n: f"one knife attack may take {counted(n, 'enemy', 'enemies')}",
        ("melee.stealthy",),
        absolute=True,
    ),
    "reinforcements": Quantity(
        lambda n: f"each entrance gets {_more(n, 'enemy', 'enemies')}", ("reinforce.count",), lasting=True
    ),
}

CATALOGUE = Catalogue(
    game="sabotage",
    title="V-Sabotage: Secret Weapons",
    short_title="V-Sabotage",
    version=7,
    rules=by_id((*EXPANSION_RULES, *BASE_RULES, *COMMON_RULES)),
    options=by_name((*_READINGS, *_NUMBERS, LOG)),
    results={WIN: "The commandos win", LOSS: "The commandos lose"},
    phases={
        EVENT: "Event",
        COMMANDOS: "Commandos",
        REINFORCEMENTS: "Reinforcements",
        MOVEMENT: "Enemy movement",
        SHOOTING: "Enemy shooting",
        END: "End of the turn",
        LAYING: "New terrain",
    },
    sides=(COMMANDO_SIDE, ENEMY_SIDE),
    cooperative=True,
    quantities=_QUANTITIES,
    costed_verbs=tuple(verb.word for verb in COMMANDO_VERBS),
    cost_rules=("action.points", "action.save"),
    pace_rules=("action.points", "action.save", "turn.one-at-a-time"),
    dearest_cost=2,
    aliases=(
        "V-Sabotage with Secret Weapons",
        "Secret Weapons",
        "V-Commandos",
        "V-Commandos: Secret Weapons",
    ),
)
