"""The options of The Trench Cleaners, and its catalogue."""

from adjudicator.engine.catalogue import Catalogue, Kind, Option, by_id, by_name
from adjudicator.engine.common_rules import COMMON_RULES, LOG
from adjudicator.titles.trenches.rules import RULES
from adjudicator.titles.trenches.tables import TABLES, Allowance, Table

FIRST_TIME, PHOTO = "first-time", "photo"
REINFORCEMENTS, GAS, EVENT, ACTIONS, END = "reinforcements", "gas", "event", "actions", "end"


def _reading(name: str, rule: str, question: str, answers: dict[str, str]) -> Option:
    """The first answer is the default."""
    return Option(name, Kind.READING, question, next(iter(answers)), (rule,), answers)


class _TableOption(Option):
    def read(self, value: str) -> str:
        """As typed, since an event's title keeps its capitals."""
        return next(table for table in TABLES if table.option == self.name).canonical(value)


def _table(table: type[Table]) -> Option:
    # A bare allowance is a number, which an analysis may try out.
    parse = None if table is Allowance else table.canonical
    return _TableOption(
        table.option, Kind.MISSING, table.question, "", table.rules, low=1, parse=parse, example=table.example
    )


OPTIONS = (
    _reading(
        "melee.tie",
        "melee.damage",
        "What happens when both men roll the same in hand to hand?",
        {"nothing": "Nobody is harmed", "both": "Both take that result"},
    ),
    _reading(
        "trenchgun.spread-on",
        "trenchgun.spread",
        "Does the trench gun's spread need a hit on the target?",
        {"hit": "Yes, it spreads only on a hit", "always": "No, it spreads on a miss too"},
    ),
    _reading(
        "launcher.range",
        "grenade.range",
        "How far does a rifle grenade go?",
        {"table": "4 areas, where the fire table stops", "rifle": "As far as a rifle fires"},
    ),
    _reading(
        "launcher.marker",
        "launcher.needs",
        "Does a launch need the launcher that turn 7 hands out?",
        {"no": "No, a rifle and a grenade are enough", "yes": "Yes, he must carry the launcher"},
    ),
    _reading(
        "grenade.same-turn",
        "grenade.prime",
        "May a man pull the pin and throw in the same turn?",
        {"yes": "Yes", "no": "No, he throws in a later turn"},
    ),
    _reading(
        "flamethrower.die",
        "fire.table",
        "Which die does the flamethrower roll? The table's heading is unclear in our copy.",
        {"d6": "A D6", "d10": "A D10"},
    ),
    _reading(
        "photo.reach",
        "photo.camera",
        "How near to the plane must a raider be to take the photograph?",
        {"4": "Up to four areas away", "1": "In one of the four areas beside it"},
    ),
    _reading(
        "first.bowl",
        "first.arrivals",
        "Do the French who fall before turn 6 go back into the bowl? The text leaves it open.",
        {"refilled": "Yes, so they may arrive again", "once": "No, only 20 French ever come"},
    ),
    Option(
        "mp18.penalty",
        Kind.ASSUMED,
        "How much is taken off each die of a burst? The text mentions penalties and gives none.",
        "0",
        ("mp18.burst", "fire.table"),
        high=6,
    ),
    Option(
        "ammo.fails-on",
        Kind.ASSUMED,
        "Up to which face does the ammunition die empty a weapon, or jam a Chauchat?",
        "0",
        ("fire.ammo", "fire.ready", "chauchat.fire"),
        high=9,
    ),
    Option(
        "flare.turns",
        Kind.ASSUMED,
        "For how many turns does the flare burn, counting the one in which it is fired?",
        "1",
        ("photo.flare", "photo.night"),
        low=1,
    ),
    Option(
        "setup.marker-reach",
        Kind.ASSUMED,
        "How many areas from the trench may wire, trunks and Surprise markers start?",
        "3",
        ("setup.markers",),
    ),
    Option(
        "grenade.blast",
        Kind.MISSING,
        "How many areas does a blast reach, beyond the one where a grenade or a shell falls?",
        "",
        ("grenade.blast", "damage.table"),
        high=3,
    ),
    *map(_table, TABLES),
    LOG,
)

CATALOGUE = Catalogue(
    game="trenches",
    title="The Trench Cleaners: Grabenfeger versus Trench gun",
    short_title="The Trench Cleaners",
    aliases=(
        "Trench Cleaners",
        "The Trench Cleaners with Grabenfeger versus Trench gun",
        "Grabenfeger versus Trench gun",
        "Grabenfeger",
    ),
    version=6,
    pace_rules=("action.one", "fire.rate", "launcher.rate"),
    rules=by_id((*RULES, *COMMON_RULES)),
    options=by_name(OPTIONS),
    results={"attacker": "The attacker wins", "draw": "A draw", "defender": "The defender wins"},
    phases={
        "": "Start of the turn",
        REINFORCEMENTS: "Reinforcements",
        GAS: "Gas drift",
        EVENT: "Event",
        ACTIONS: "The men act",
        END: "End of the turn",
    },
    sides=("attacker", "defender"),
    scenarios={FIRST_TIME: "The First Time", PHOTO: "Who Took my Photo?"},
)
