"""The position of a game of V-Sabotage: terrains, tiles, pieces, and what the turn still owes."""

from collections.abc import Iterator

from msgspec import Struct, field

from domain.core.position import Position

COMMANDO, ESCORT, GOLIATH, BARREL, OBJECTIVE = "commando", "escort", "goliath", "barrel", "objective"
MP40, MAUSER, PARATROOPER = "mp40", "mauser", "paratrooper"
# A kind or a direction that nobody remembers.
UNKNOWN = "?"
SOLDIERS = (MP40, MAUSER, PARATROOPER, UNKNOWN)
ENEMIES = (*SOLDIERS, GOLIATH)

SMALL, MEDIUM, LARGE = "small", "medium", "large"
OPEN, LOCKED, WALL = "open", "locked", "wall"
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}

ELIMINATED, EXITED, REMOVED = "eliminated", "exited", "removed"
DESTROY, USE, PROTECT = "destroy", "use", "protect"

EVENT, COMMANDOS, END = "event", "commandos", "end"
REINFORCEMENTS, MOVEMENT, SHOOTING = "reinforcements", "movement", "shooting"
ENEMY_STEPS = (REINFORCEMENTS, MOVEMENT, SHOOTING)
# Between two turns, while a new terrain is laid out.
LAYING = "laying"

ACTIONS_A_TURN = 3


class Terrain(Struct, omit_defaults=True):
    name: str
    alarm: bool = False
    # Its alarm has been turned off once.
    silenced: bool = False
    # Its nests are activating its Goliaths.
    powered: bool = False
    dismantled: bool = False
    # Its tiles are linked wherever they lie side by side.
    gridded: bool = False


class Link(Struct, frozen=True, array_like=True):
    """The way to a neighbour. `barrier` is "", a door (`OPEN` or `LOCKED`) or `WALL`."""

    direction: str
    barrier: str = ""


class Tile(Struct, omit_defaults=True):
    name: str
    terrain: str
    size: str
    indoor: bool = False
    spaces: int | None = None
    # Column and row, where the record gives them.
    at: tuple[int, int] | None = None
    # By neighbour. Each link is held from both of its ends.
    links: dict[str, Link] = {}
    pieces: list[str] = []
    # Equipment that may be taken; `smoke` and `planted` are the tokens laid red side up.
    items: list[str] = []
    smoke: bool = False
    planted: int = 0
    # The turn at whose end the gas goes; 0 for gas from the set-up, which goes with the first turn.
    gas: int | None = None
    entrance: bool = False
    barricaded: bool = False
    switch: bool = False
    # "", `OPEN` or `LOCKED`.
    trapdoor: str = ""


class Piece(Struct, omit_defaults=True):
    """`tile` is "" off the board. A piece that has left play has a `fate`, and keeps its last tile.

    One that the record has lost track of has no `tile` either, but the tiles that it is `maybe_at`.
    """

    name: str
    kind: str
    tile: str = ""
    fate: str = ""
    masked: bool = False
    maybe_at: tuple[str, ...] = ()

    # Commandos and escorts.
    visible: bool = False
    wounds: int = 0
    # The turn in which he became critical.
    critical_since: int | None = None
    items: list[str] = []
    disguised: bool = False
    spent: int = 0
    # For each action spent only because of an assumed cost, the option that gives that cost.
    assumed_costs: list[str] = []
    saved: int = 0
    # His unused actions are lost for this turn.
    finished: bool = False

    # Enemies.
    sentry: bool = False
    dice: int | None = None
    active: bool = False

    # Objectives.
    goal: str = ""
    used: bool = False

    @property
    def is_commando(self) -> bool:
        return self.kind == COMMANDO

    @property
    def is_friend(self) -> bool:
        return self.kind in (COMMANDO, ESCORT)

    @property
    def is_soldier(self) -> bool:
        return self.kind in SOLDIERS

    @property
    def is_goliath(self) -> bool:
        return self.kind == GOLIATH

    @property
    def is_barrel(self) -> bool:
        return self.kind == BARREL

    @property
    def is_enemy(self) -> bool:
        return self.kind in ENEMIES

    @property
    def is_character(self) -> bool:
        return self.kind not in (BARREL, OBJECTIVE)

    @property
    def critical(self) -> bool:
        return self.critical_since is not None

    @property
    def on_board(self) -> bool:
        return bool(self.tile) and not self.fate


class Weapon(Struct, frozen=True, omit_defaults=True):
    """None stands for what no `weapon` line has given."""

    name: str
    dice: int | None = None
    silent: bool = False
    range: int | None = None


class Check(Struct, frozen=True, array_like=True):
    """A stealth check that is owed. `entering` is true if the commando's own move caused it."""

    enemies: tuple[str, ...]
    entering: bool = False
    # He may have met others too, or instead.
    unsure: bool = False
    # The subjects that are open only until this check is passed.
    hanging: tuple[str, ...] = ()


class Reaction(Struct, frozen=True, array_like=True):
    """`leaving` is true if the commando left the enemy's tile, false if he entered it.

    With no `enemy` it may have been drawn from whoever was on `tile`.
    """

    enemy: str
    commando: str
    leaving: bool = False
    # Drawn only because the move that revealed him counts.
    revealed: bool = False
    tile: str = ""


class Order(Struct, frozen=True, array_like=True):
    """What the rules ask of one enemy, as the movement step starts."""

    # Why it moves or stays: `hunt`, `event`, `unknown`, `unsure`, `engaged` or `sentry`.
    motive: str
    ways: tuple[str, ...] = ()
    # It could move as the step started, and so must.
    due: bool = False
    # A soldier stood on its tile to unlock a door.
    unlocks: bool = False


class SabotagePosition(Position):
    # A dismantled terrain and its tiles stay here, empty, so that their names stay known.
    terrains: dict[str, Terrain] = field(default_factory=dict)
    tiles: dict[str, Tile] = field(default_factory=dict)
    # Each nest's tile, and whether the nest is manned.
    nests: dict[str, bool] = field(default_factory=dict)
    # In play, or waiting to enter it.
    pieces: dict[str, Piece] = field(default_factory=dict)
    gone: dict[str, Piece] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    # Equipment that the owner has declared.
    items: tuple[str, ...] = ()

    # This turn's markers, and its events' directions by terrain ("" for every terrain).
    markers: list[str] = field(default_factory=list)
    events: dict[str, str] = field(default_factory=dict)
    # The enemy steps that had no marker in the turn before.
    unmarked: tuple[str, ...] = ()
    # The commando who last spent an action of this phase.
    acting: str = ""
    checks: dict[str, Check] = field(default_factory=dict)
    reactions: list[Reaction] = field(default_factory=list)

    # For this enemy step: who has moved or shot; arrivals by tile; and, from its start, the terrains
    # under alarm, the visible commandos' tiles and each enemy's order.
    acted: list[str] = field(default_factory=list)
    arrivals: dict[str, int] = field(default_factory=dict)
    alarmed: tuple[str, ...] = ()
    quarry: tuple[str, ...] = ()
    orders: dict[str, Order] = field(default_factory=dict)

    loot_due: int = 0
    # Who last eliminated a soldier on each tile, and under "" anywhere.
    killers: dict[str, str] = field(default_factory=dict)
    alarms_triggered: int = 0

    def piece(self, name: str) -> Piece:
        """In play or not."""
        return self.pieces.get(name) or self.gone[name]

    def tile_of(self, piece: Piece) -> Tile:
        """Off the board, a bare tile with no name that is linked to nothing."""
        return self.tiles[piece.tile] if piece.tile else Tile("", "", SMALL)

    def terrain_of(self, piece: Piece) -> str:
        """Of a piece whose place is unknown, the terrain on which it was last."""
        tile = piece.tile or next(iter(piece.maybe_at), "")
        return self.tiles[tile].terrain if tile else ""

    def actions_of(self, piece: Piece) -> int:
        """Left this turn, not counting saved ones."""
        return 0 if piece.finished else max(0, self.actions_a_turn(piece) - piece.wounds - piece.spent)

    def actions_a_turn(self, piece: Piece) -> int:
        effects = self.effects_on(piece.name, lasting=True) if self.cards else ()
        return ACTIONS_A_TURN + sum(effect.amount for _, effect in effects if effect.kind == "actions")

    def is_enemy(self, piece: str) -> bool:
        known = self.pieces.get(piece) or self.gone.get(piece)
        return known is None or known.is_enemy

    def knows_event(self) -> bool:
        is_played = any(not play.piece for play in self.plays)
        return any(way != UNKNOWN or is_played for way in self.events.values())

    def on(self, tile: Tile) -> list[Piece]:
        pieces = self.pieces
        return [pieces[name] for name in tile.pieces]

    def commandos(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.kind == COMMANDO]

    def friends(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.kind in (COMMANDO, ESCORT)]

    def standing_tiles(self) -> Iterator[Tile]:
        """The tiles of every terrain that has not been dismantled."""
        return (tile for tile in self.tiles.values() if not self.terrains[tile.terrain].dismantled)

    def nests_on(self, terrain: str) -> list[str]:
        return [nest for nest in self.nests if self.tiles[nest].terrain == terrain]

    def direction_on(self, terrain: str) -> str:
        """This turn's event direction there, or "" if no event is recorded."""
        return self.events.get(terrain) or self.events.get("", "")
