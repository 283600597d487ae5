"""The map, its markers and the gas."""

from domain.titles.trenches.facts.base import TrenchesFact, discard
from domain.titles.trenches.position import TrenchesPosition
from domain.titles.trenches.subjects import marker_in

_REPLACES = {"square": "round", "blue": "red", "red": "blue"}


class MapDrawn(TrenchesFact, frozen=True):
    columns: int
    rows: int

    def apply(self, position: TrenchesPosition) -> None:
        position.columns, position.rows = self.columns, self.rows


class AreasMarked(TrenchesFact, frozen=True):
    feature: str
    areas: tuple[str, ...]

    def apply(self, position: TrenchesPosition) -> None:
        features = position.features
        if (replaced := _REPLACES.get(self.feature, "")) in features:
            marked = set(self.areas)
            features[replaced] = [area for area in features[replaced] if area not in marked]
        if self.feature != "square":
            features[self.feature] = list(dict.fromkeys((*position.areas(self.feature), *self.areas)))


class MarkerPlaced(TrenchesFact, frozen=True):
    marker: str
    area: str

    def apply(self, position: TrenchesPosition) -> None:
        position.markers.setdefault(self.marker, []).append(self.area)

    def subjects(self) -> tuple[str, ...]:
        return (marker_in(self.marker, self.area),)


class MarkerRemoved(TrenchesFact, frozen=True):
    marker: str
    area: str

    def apply(self, position: TrenchesPosition) -> None:
        discard(position.counters(self.marker), self.area)
        if position.gas_to_roll.count(self.area) > position.counters("gas").count(self.area):
            position.gas_to_roll.remove(self.area)

    def subjects(self) -> tuple[str, ...]:
        return (marker_in(self.marker, self.area),)


class GasDue(TrenchesFact, frozen=True):
    """The counters that have yet to be rolled for in this turn."""

    areas: tuple[str, ...]

    def apply(self, position: TrenchesPosition) -> None:
        position.gas_to_roll = list(self.areas)


class GasRolled(TrenchesFact, frozen=True):
    """`rests` is where the counter is now, if anywhere: "" where that is not known."""

    area: str
    rests: tuple[str, ...] = ()

    def apply(self, position: TrenchesPosition) -> None:
        discard(position.gas_to_roll, self.area)
        position.gas_rolled += self.rests


class GasDrifted(TrenchesFact, frozen=True):
    """`area` is `origin` for a counter that stays, and "" for one that is gone."""

    origin: str
    area: str

    def apply(self, position: TrenchesPosition) -> None:
        gas = position.markers.setdefault("gas", [])
        discard(gas, self.origin)
        if self.area:
            gas.append(self.area)

    def subjects(self) -> tuple[str, ...]:
        return tuple(marker_in("gas", area) for area in (self.origin, self.area) if area)
