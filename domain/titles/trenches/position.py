"""The map, the men on it, and what the turn has seen so far."""

# A struct gives each instance its own copy of an empty default.

from collections.abc import Collection, Iterator
from operator import attrgetter

from msgspec import Struct

from domain.core.position import Position
from domain.titles.trenches.grid import AREAS, area_at, around, coordinates, distance

NATIONS = ("french", "american", "german", "raider")
RANKS = ("officer", "veteran")
FIREARMS = ("pistol", "rifle", "machinegun", "flamethrower", "mp18", "trenchgun", "chauchat")
ITEMS = (*FIREARMS, "grenade", "bag", "launcher", "cutters", "flare", "camera")
THROWN = ("grenade", "bag")
PRIMED = (*THROWN, "flare")
FEATURES = ("round", "trench", "blue", "red", "exit")
MARKERS = ("wire", "trunk", "surprise", "plane", "gas")
FATES = ("out", "dead", "exited")
STATES = ("unhurt", "wounded", *FATES)
FAULTS = ("jammed", "empty")
DIRECTIONS = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}

_AREA_OF = attrgetter("area")

# For each of `jammed` and `empty` that is so: the assumed number that it hangs on, or "".
Faults = dict[str, str]


class Pin(Struct, frozen=True):
    """A primed grenade, bag or flare. The turn is 0 where the record does not show the priming."""

    item: str
    turn: int = 0


class Man(Struct, omit_defaults=True):
    name: str
    nation: str
    # Once he has left play, where he last was.
    area: str
    rank: str = ""
    loader: bool = False
    # Once he has fallen, what he dropped.
    items: list[str] = []
    wounded: bool = False
    # One of `FATES` once he has left play.
    fate: str = ""
    # By weapon, for those that cannot fire.
    faults: dict[str, Faults] = {}
    pins: list[Pin] = []
    last_hit_by: str = ""

    @property
    def state(self) -> str:
        return self.fate or ("wounded" if self.wounded else "unhurt")

    @property
    def fallen(self) -> bool:
        return self.fate in ("out", "dead")

    @property
    def side(self) -> str:
        return "defender" if self.nation == "german" else "attacker"

    @property
    def firearms(self) -> list[str]:
        return list(filter(self.items.__contains__, FIREARMS))

    @property
    def reading_order(self) -> tuple[int, int, int, str]:
        """North to south, then west to east, then by name."""
        column, row = coordinates(self.area)
        return row, column, len(self.name), self.name

    def pin(self, item: str) -> Pin | None:
        return next((pin for pin in self.pins if pin.item == item), None)


class Conduct(Struct, omit_defaults=True):
    """What one man has done in this turn."""

    actions: list[str] = []
    areas_moved: int = 0
    # What those areas cost beyond 1 each.
    surcharge: int = 0
    # By weapon; grenades count under `throw` and `launch`.
    shots: dict[str, int] = {}
    fled: bool = False

    @property
    def movement_cost(self) -> int:
        return self.areas_moved + self.surcharge


class Grenade(Struct, frozen=True, omit_defaults=True):
    """`area` is "" where the record does not say where it landed."""

    area: str
    aim: str = ""
    thrower: str = ""
    item: str = "grenade"
    launched: bool = False


class Pile(Struct, omit_defaults=True):
    """Dropped items of one kind in one area. The faults are those of the uppermost."""

    count: int = 0
    faults: Faults = {}


class Points(Struct, frozen=True):
    """A line of the score sheet. The reason is `exit`, `casualty`, `loss` or `stated`."""

    points: int
    reason: str
    man: str = ""


class TrenchesPosition(Position, kw_only=True, omit_defaults=True):
    columns: int = 0
    rows: int = 0
    # The areas that have each of `FEATURES`. An area that is not round is square.
    features: dict[str, list[str]] = {}
    # The area of each counter, for each of `MARKERS`. Counters may share an area.
    markers: dict[str, list[str]] = {}
    men: dict[str, Man] = {}
    gone: dict[str, Man] = {}
    grenades: list[Grenade] = []
    # By area, then by item.
    dropped: dict[str, dict[str, Pile]] = {}
    # "", `lit`, then `used`.
    flare: str = ""
    # The turn in which it was lit; 0 where the record only says that it is used.
    flare_turn: int = 0
    score: int = 0
    sheet: list[Points] = []
    # Americans whom the timetable still has to bring on.
    americans_due: int = 0
    # The French who had fallen when the bowl closed; None until it does.
    back_in_bowl: list[str] | None = None
    finished: bool = False

    # The phases that had a marker in the turn before; None if the record holds no play of it.
    recorded_before: list[str] | None = None

    # This turn only.
    recorded: list[str] = []
    reinforcement_roll: int | None = None
    # The nation of each man who has arrived.
    arrivals: list[str] = []
    gas_to_roll: list[str] = []
    # Where each counter that was rolled for came to rest; "" where that is not known.
    gas_rolled: list[str] = []
    conduct: dict[str, Conduct] = {}
    # The man whose Chauchat is firing.
    firing: str = ""
    # For each man, the weapon of each hit whose damage has not been given.
    open_hits: dict[str, list[str]] = {}

    # The latest step only.
    hits: dict[str, int] = {}
    # The men whom a blast has caught and whose damage has not been given, each with what exploded.
    blasted: dict[str, str] = {}

    def begin_step(self) -> None:
        self.hits.clear()
        self.blasted.clear()

    @property
    def night(self) -> bool:
        return self.scenario == "photo"

    def man(self, name: str) -> Man:
        """In play or not."""
        return self.men.get(name) or self.gone[name]

    def everyone(self) -> list[Man]:
        return [*self.men.values(), *self.gone.values()]

    def men_in(self, area: str) -> list[Man]:
        return [man for man in self.men.values() if man.area == area]

    def any_man_in(self, areas: Collection[str]) -> bool:
        return not set(areas).isdisjoint(map(_AREA_OF, self.men.values()))

    def conduct_of(self, name: str) -> Conduct:
        """For reading only."""
        return self.conduct.get(name) or Conduct()

    def areas(self, feature: str) -> list[str]:
        return self.features.get(feature, [])

    def counters(self, marker: str) -> list[str]:
        return self.markers.get(marker, [])

    def shape(self, area: str) -> str:
        return "round" if area in self.areas("round") else "square"

    def nearest_grenade(self, area: str) -> Grenade | None:
        """Of several as near, the latest. One that fell nobody knows where counts from its aim."""
        return min(reversed(self.grenades), key=lambda one: distance(one.area or one.aim, area), default=None)

    def beside(self, area: str, direction: str) -> str:
        """The next area that way, or "" at the map's edge."""
        (column, row), (east, south) = coordinates(area), DIRECTIONS[direction]
        column, row = column + east, row + south
        return area_at(column, row) if 1 <= column <= self.columns and 1 <= row <= self.rows else ""

    def neighbours(self, area: str) -> list[str]:
        return [there for direction in DIRECTIONS if (there := self.beside(area, direction))]

    def around(self, area: str, reach: int) -> list[str]:
        """The other areas that are at most so far from it."""
        return list(around(area, reach, self.columns, self.rows))

    def is_area(self, name: str) -> bool:
        column, row = AREAS.get(name, (0, 0))
        return 0 < column <= self.columns and row <= self.rows

    def all_areas(self) -> Iterator[str]:
        return (area_at(c, r) for c in range(1, self.columns + 1) for r in range(1, self.rows + 1))
