"""`fr1 move C5 D5`, or by a route that nobody recalls: `fr1 move ? F5`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice, Dialogue, Pick
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import counted, listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Trial
from adjudicator.titles.trenches import chauchat, obstacles, routes, rules
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import is_in, lost
from adjudicator.titles.trenches.reading import (
    read_area,
)
from adjudicator.titles.trenches.routes import Going, Route
from adjudicator.titles.trenches.tables import Allowance
from adjudicator.titles.trenches.verbs.action import Action, area_of
from domain.titles.trenches.facts import ManMoved
from domain.titles.trenches.grid import beeline, distance, rectangle
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import action_of, place_of, state_of

# With no allowance given any move is legal. The nearer areas are offered, and `attempts` has the rest.
_OFFERED = 3
_NO_ROUTE = Route((), 0)


@dataclass
class Move(Action):
    word = "move"
    synonyms = ("go", "walk", "run", "advance")

    # Each area that the line names, and whether the way there is left out. None is named if nobody recalls.
    legs: list[tuple[str, bool]]
    # As it is charged. The checks work it out.
    route: Route = _NO_ROUTE

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        position = step.position
        legs: list[tuple[str, bool]] = []
        here = "" if lost(position, man) else man.area
        while not (legs and words.done):
            vague = bool(words.accept("?"))
            if vague and words.done and not legs:
                break
            area = read_area(position, words)
            legs.append(
                (area, vague or (step.options.from_memory and (not here or distance(here, area) > 1)))
            )
            here = area
        return cls(man, legs)

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        if lost(step.position, man):
            return step.position.all_areas()
        left = routes.points_left(step.position, step.options, man)
        if left is None or not step.binds(rules.MOVE_ALLOWANCE):
            left = max(_OFFERED, left or 0)
        return step.position.around(man.area, left)

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        area = area_of(step.position, target)
        if area and target != man.name and lost(step.position, man):
            yield cls(man, [(area, True)])
        elif area and area != man.area:
            yield cls.by(man, _going(step, man).cheapest(area))

    @classmethod
    def by(cls, man: Man, route: Route) -> Self:
        return cls(man, [(area, False) for area in route.path], route)

    def offer(self, step: Step) -> Choice:
        (goal, vague), (path, cost, _) = self.legs[-1], self.route
        if vague:
            return self.choice(f"? {goal}", f"Move to {goal}", goal)
        label = f"Move to {goal} ({counted(len(path), 'area')}{f', costs {cost}' * (cost != len(path))})"
        start, ways = f"{spell(self.man.name)} move", self._ways(step)

        def dialogue() -> Dialogue:
            return f"{start} {(yield Pick(f'Which way to {goal}?', ways))}"

        line = f"{start} ? {goal}" if ways else f"{start} {' '.join(path)}"
        return Choice(line, label, self.man.name, goal, cost, dialogue=dialogue if ways else None, route=path)

    def _ways(self, step: Step) -> dict[str, str]:
        """The lawful ways there, the harmless one first; or none, if they all meet the same things."""
        man, goal, going = self.man, self.legs[-1][0], _going(step, self.man)
        if not going.hazards(set(rectangle(man.area, goal)) - {man.area, goal}):
            return {}
        other_corner = (*reversed(beeline(goal, man.area)[:-1]), goal)
        found = [self.route, going.along(beeline(man.area, goal)), going.along(other_corner)]
        if going.hazards(self.route.path[:-1]):
            found.insert(0, going.cheapest(goal, shy=True))
        by_kind: dict[str, Route] = {}
        for route in found:
            met = going.hazards(route.path[:-1])
            kind = f"through {listing(met)}" if met else "clear"
            if kind not in by_kind and (route is self.route or self._allowed(step, route)):
                by_kind[kind] = route
        ways = {" ".join(r.path): f"By {', '.join(r.path[:-1])} ({kind})" for kind, r in by_kind.items()}
        return ways if len(ways) > 1 else {}

    def _allowed(self, step: Step, route: Route) -> bool:
        return isinstance(step, Trial) and step.passes(self.by(self.man, route))

    def checks(self, step: Step) -> None:
        super().checks(step)
        man, going = self.man, _going(step, self.man)
        whole = bool(self.legs) and not lost(step.position, man)
        path, jumped = self._trace(step, going)
        route = going.along(path)
        self.route = route._replace(cost=route.cost + jumped) if jumped else route
        obstacles.check_route(step, going, route)
        areas = len(path) + jumped
        chauchat.check_move(step, man, areas if whole or areas > 1 else None)
        self._check_allowance(step, going, whole=whole)

    def _trace(self, step: Step, going: Going) -> tuple[list[str], int]:
        """The areas that he enters, and how many more he jumps over."""
        path: list[str] = []
        here, jumped = "" if lost(step.position, self.man) else self.man.area, 0
        for area, vague in self.legs:
            if vague:
                if here and len(self.legs) > 1:
                    # The line may be his whole route, with a diagonal or a jump in it.
                    step.lack(rules.MOVE_ADJACENT)
                path += going.cheapest(area, here).path if here else ()
            else:
                path.append(area)
                if not here:
                    wonder(
                        step,
                        rules.MOVE_ADJACENT,
                        f"{self.man.name} was not beside {area}",
                        "he could not step there",
                    )
                elif (areas := distance(here, area)) != 1:
                    step.flag(rules.MOVE_ADJACENT, f"{area} does not share a side with {here}.")
                    jumped += areas - 1
            here = area
        return path, jumped

    def _check_allowance(self, step: Step, going: Going, *, whole: bool) -> None:
        position, man, rule = step.position, self.man, rules.MOVE_ALLOWANCE
        if not (possible := routes.allowances(position, step.options, man)):
            step.lack(rule)
            return
        before = position.conduct_of(man.name).movement_cost
        cost, too_far = before + self.route.cost, f"{man.name} moved too far"
        if cost > possible[-1]:
            message = f"{man.name}'s move costs {cost} in this turn, and he has {possible[-1]}."
            table = Allowance.of(step.options)
            slowed = table and cost <= table.areas(wounded=False)
            causes = (state_of(man.name),) if slowed else (action_of(man.name),) if before else ()
            step.flag(rule, message, number=Allowance.option, causes=causes)
        elif not whole:
            wonder(step, rule, f"the whole way cost more than {possible[0]}", too_far)
        elif cost > possible[0]:
            step.flag(rule, "", given=is_in(position, man, ("wounded",)), then=too_far)
        elif position.unknown and before + going.along(self.route.path, worst=True).cost > possible[0]:
            step.flag(rule, "", given=going.risk(self.route.path), then=too_far)

    def effects(self, step: Step) -> None:
        super().effects(step)
        name, stops = self.man.name, tuple([area for area, _ in self.legs])
        if not stops:
            step.unchecked(UNKNOWN_STEP, f"Nobody remembers where {name} went.")
            step.blur([place_of(name)], UNKNOWN_STEP, f"{name} moves, and the record does not say where.")
            return
        chauchat.show_free_hands(step, self.man, len(self.route.path))
        astray = lost(step.position, self.man)
        origin = stops[0] if astray else self.man.area
        surcharge = self.route.cost - sum(map(distance, (origin, *stops), stops))
        traced = not any(vague for _, vague in self.legs)
        way = "" if traced or astray else ", by a route that is not recorded"
        text = f"{name} moves {'' if astray else f'from {origin} '}to {stops[-1]}{way}."
        step.enact(ManMoved(name, origin, stops, "move", surcharge, traced), rules.MOVE_ADJACENT, text)


def _going(step: Step, man: Man) -> Going:
    return Going(step.position, step.options, man, walls=step.binds(rules.MAP_OBSTACLES))
