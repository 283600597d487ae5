"""Facts about terrains, tiles and the tokens that lie on them."""

from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import SabotageFact
from domain.titles.sabotage.position import OPPOSITE, Link, SabotagePosition, Terrain, Tile, Weapon


class TerrainLaid(SabotageFact, frozen=True):
    terrain: str

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain] = Terrain(self.terrain)


class TerrainDismantled(SabotageFact, frozen=True):
    """Takes away every token but the pieces, which leave by facts of their own."""

    terrain: str
    cleared: tuple[str, ...] = ()

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain] = Terrain(self.terrain, dismantled=True)
        for name, tile in position.tiles.items():
            if tile.terrain == self.terrain:
                for neighbour in tile.links:
                    position.tiles[neighbour].links.pop(name, None)
                position.nests.pop(name, None)
                bare = Tile(name, tile.terrain, tile.size, tile.indoor, at=tile.at, pieces=tile.pieces)
                position.tiles[name] = bare

    def subjects(self) -> tuple[str, ...]:
        return self.cleared


class TileLaid(SabotageFact, frozen=True):
    tile: str
    terrain: str
    size: str
    indoor: bool = False
    spaces: int | None = None
    at: tuple[int, int] | None = None

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile] = Tile(
            self.tile, self.terrain, self.size, self.indoor, self.spaces, self.at
        )


class TilesLinked(SabotageFact, frozen=True):
    tile: str
    direction: str
    other: str
    barrier: str = ""

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].links[self.other] = Link(self.direction, self.barrier)
        position.tiles[self.other].links[self.tile] = Link(OPPOSITE[self.direction], self.barrier)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.door(self.tile, self.other),)


class TerrainGridded(SabotageFact, frozen=True):
    terrain: str

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain].gridded = True


class ItemDeclared(SabotageFact, frozen=True):
    item: str

    def apply(self, position: SabotagePosition) -> None:
        position.items += (self.item,)


class DoorSet(SabotageFact, frozen=True):
    tile: str
    other: str
    state: str

    def apply(self, position: SabotagePosition) -> None:
        for near, far in ((self.tile, self.other), (self.other, self.tile)):
            links = position.tiles[near].links
            if far in links:
                links[far] = Link(links[far].direction, self.state)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.door(self.tile, self.other),)


class TrapdoorSet(SabotageFact, frozen=True):
    tile: str
    state: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].trapdoor = self.state

    def subjects(self) -> tuple[str, ...]:
        return (subjects.trapdoor(self.tile),)


class EntranceSet(SabotageFact, frozen=True):
    tile: str
    barricaded: bool = False

    def apply(self, position: SabotagePosition) -> None:
        tile = position.tiles[self.tile]
        tile.entrance, tile.barricaded = True, self.barricaded

    def subjects(self) -> tuple[str, ...]:
        return (subjects.entrance(self.tile),)


class SwitchPlaced(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].switch = True


class WeaponDescribed(SabotageFact, frozen=True):
    weapon: Weapon

    def apply(self, position: SabotagePosition) -> None:
        position.weapons[self.weapon.name] = self.weapon


class NestPlaced(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.nests.setdefault(self.tile, False)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.nest(self.tile),)


class NestManned(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.nests[self.tile] = True

    def subjects(self) -> tuple[str, ...]:
        return (subjects.nest(self.tile),)


class NestEmptied(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.nests[self.tile] = False

    def subjects(self) -> tuple[str, ...]:
        return (subjects.nest(self.tile),)


class TerrainPowered(SabotageFact, frozen=True):
    terrain: str
    powered: bool

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain].powered = self.powered

    def subjects(self) -> tuple[str, ...]:
        return (subjects.power(self.terrain),)


class AlarmTriggered(SabotageFact, frozen=True):
    terrain: str

    def apply(self, position: SabotagePosition) -> None:
        terrain = position.terrains[self.terrain]
        position.alarms_triggered += not terrain.alarm
        terrain.alarm = True

    def subjects(self) -> tuple[str, ...]:
        return (subjects.alarm(self.terrain),)


class AlarmStopped(SabotageFact, frozen=True):
    terrain: str

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain].alarm = False

    def subjects(self) -> tuple[str, ...]:
        return (subjects.alarm(self.terrain),)


class SwitchUsed(SabotageFact, frozen=True):
    terrain: str
    used: bool = True

    def apply(self, position: SabotagePosition) -> None:
        position.terrains[self.terrain].silenced = self.used

    def subjects(self) -> tuple[str, ...]:
        return (subjects.switch(self.terrain),)


class GasReleased(SabotageFact, frozen=True):
    tile: str
    until: int

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].gas = self.until

    def subjects(self) -> tuple[str, ...]:
        return (subjects.gas(self.tile),)


class GasExpired(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].gas = None

    def subjects(self) -> tuple[str, ...]:
        return (subjects.gas(self.tile),)


class SmokeLaid(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].smoke = True

    def subjects(self) -> tuple[str, ...]:
        return (subjects.smoke(self.tile),)


class SmokeCleared(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].smoke = False

    def subjects(self) -> tuple[str, ...]:
        return (subjects.smoke(self.tile),)


class ChargesSet(SabotageFact, frozen=True):
    """How many TNT charges are now planted on the tile."""

    tile: str
    charges: int

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].planted = self.charges

    def subjects(self) -> tuple[str, ...]:
        return (subjects.lying(self.tile, "tnt"),)


class ItemLaid(SabotageFact, frozen=True):
    tile: str
    item: str

    def apply(self, position: SabotagePosition) -> None:
        position.tiles[self.tile].items.append(self.item)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.lying(self.tile, self.item),)


class ItemRemoved(SabotageFact, frozen=True):
    tile: str
    item: str

    def apply(self, position: SabotagePosition) -> None:
        items = position.tiles[self.tile].items
        if self.item in items:
            items.remove(self.item)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.lying(self.tile, self.item),)
