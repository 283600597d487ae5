"""Painting areas, and putting markers and men on them."""

from collections.abc import Collection, Sequence

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import counted, listing
from domain.titles.trenches.position import Man, TrenchesPosition
from web.drawing.editor import PIECE, Done, Target, fresh_name, named
from web.drawing.fields import Values, items_in

_INITIALS = {"french": "fr", "american": "us", "german": "de", "raider": "cf"}
_RIVALS = {"blue": "red", "red": "blue"}


def paint(feature: str, position: TrenchesPosition, targets: Sequence[Target], _values: Values) -> Done:
    areas = _areas(position, targets)
    if feature in _RIVALS:
        _strike(position.features, _RIVALS[feature], areas)
    return _toggle(position.features, feature, areas)


def mark(marker: str, position: TrenchesPosition, targets: Sequence[Target], _values: Values) -> Done:
    return _toggle(position.markers, marker, _areas(position, targets))


def place_men(nation: str, position: TrenchesPosition, targets: Sequence[Target], values: Values) -> Done:
    """A drag passes over the areas that already hold a man."""
    areas = _areas(position, targets)
    if len(areas) > 1:
        areas = [area for area in areas if not position.men_in(area)]
    items = [*filter(None, [values.get("weapon")]), *items_in(values)]
    names = [man.name for man in position.everyone()]
    for area in areas:
        names.append(name := fresh_name(_INITIALS[nation], names))
        position.men[name] = Man(name, nation, area, values["rank"], items=items)
    force = sum(man.nation == nation for man in position.men.values())
    return Done(f"{counted(len(areas), 'man', 'men')} placed. That makes {force}.")


def move(position: TrenchesPosition, targets: Sequence[Target], _values: Values) -> Done:
    (there,) = _areas(position, targets[1:])
    kind, name = targets[0]
    if kind == PIECE:
        named(position.men, name).area = there
        return Done(f"{name} is in {there}.")
    if not any(name in areas for areas in position.markers.values()):
        raise Refused(f"There is no marker in {name[:60]}. Tap a man or a marker, then where it goes.")
    for areas in position.markers.values():
        areas[:] = [there if area == name else area for area in areas]
    return Done(f"What lay in {name} is in {there}.")


def erase(position: TrenchesPosition, targets: Sequence[Target], _values: Values) -> Done:
    """Only the uppermost layer goes: men, else markers and items, else the paint."""
    chosen = [named(position.men, name) for kind, name in targets if kind == PIECE]
    areas = _areas(position, [target for target in targets if target.kind != PIECE])
    if men := {man.name for man in position.men.values() if man in chosen or man.area in areas}:
        position.men = {name: man for name, man in position.men.items() if name not in men}
        return Done(f"{counted(len(men), 'man', 'men')} erased.")
    if clear_counters(position, areas):
        return Done("Markers erased.")
    return Done("Paint erased." if clear_paint(position, areas) else "There is nothing to erase there.")


def clear_counters(position: TrenchesPosition, areas: Collection[str]) -> bool:
    """True if there were any."""
    struck = [_strike(position.markers, marker, areas) for marker in position.markers]
    dropped = [position.dropped.pop(area, None) for area in areas]
    grenades = [grenade for grenade in position.grenades if grenade.area in areas]
    position.grenades = [grenade for grenade in position.grenades if grenade not in grenades]
    return any((*struck, *dropped, *grenades))


def clear_paint(position: TrenchesPosition, areas: Collection[str]) -> bool:
    struck = [_strike(position.features, feature, areas) for feature in position.features]
    return any(struck)


def _toggle(layers: dict[str, list[str]], layer: str, areas: Sequence[str]) -> Done:
    """Painting over what is all painted already takes it off."""
    where = listing(areas) if len(areas) < 4 else f"{len(areas)} areas"
    having = layers.setdefault(layer, [])
    if bare := [area for area in areas if area not in having]:
        having += bare
        return Done(f"{layer.title()}: {where}.")
    _strike(layers, layer, areas)
    return Done(f"{layer.title()} taken off {where}.")


def _strike(layers: dict[str, list[str]], layer: str, areas: Collection[str]) -> bool:
    before = layers.get(layer, [])
    layers[layer] = [area for area in before if area not in areas]
    return layers[layer] != before


def _areas(position: TrenchesPosition, targets: Sequence[Target]) -> list[str]:
    on_map = {area: area for area in position.all_areas()}
    return list(dict.fromkeys(named(on_map, target.name) for target in targets))
