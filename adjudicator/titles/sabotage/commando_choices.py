"""What one commando may do, and what a table might try to have him do."""

from collections.abc import Iterator
from functools import partial

from adjudicator.engine.choices import Choice, odds_of_any
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import dialogues, mortar
from adjudicator.titles.sabotage.actions import spendable
from adjudicator.titles.sabotage.attacks import STANDARD_WEAPONS, lobs_to, weapon_named
from adjudicator.titles.sabotage.dice import to_hit
from adjudicator.titles.sabotage.doors import locked_doors
from adjudicator.titles.sabotage.moving import SNEAK_COST
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    CROWBAR,
    FIRSTAID,
    GRENADE,
    MORTAR,
    PANZERFAUST,
    SMOKE,
    TNT,
    UNIFORM,
    item_word,
)
from adjudicator.titles.sabotage.stealth import check_dice
from adjudicator.titles.sabotage.terms import D6
from adjudicator.titles.sabotage.tiles import free_spaces, in_range
from domain.titles.sabotage.position import (
    ESCORT,
    LOCKED,
    MEDIUM,
    OBJECTIVE,
    OPEN,
    WALL,
    Piece,
    SabotagePosition,
    Tile,
)


class CommandoChoices:
    def __init__(self, position: SabotagePosition, options: Options, commando: Piece) -> None:
        self.position = position
        self.options = options
        self.commando = commando
        self.here = position.tile_of(commando)
        self.company = [piece for piece in position.on(self.here) if piece is not commando]

    def lawful(self) -> Iterator[Choice]:
        if self.commando.critical:
            return
        budget = spendable(self.position, self.commando)
        kinds = [self.moves(), self.attacks(), self.goliaths()] if budget else []
        if self.commando.tile:
            kinds += [self.equipment(), self.tasks()]
        yield from (choice for kind in kinds for choice in kind if (choice.cost or 0) <= budget)

    def moves(self) -> Iterator[Choice]:
        position = self.position
        if self.commando.tile:
            ways = [name for name, link in self.here.links.items() if link.barrier not in (WALL, LOCKED)]
        else:
            ways = [tile.name for tile in position.tiles.values() if tile.trapdoor == OPEN]
        for tile in map(position.tiles.__getitem__, ways):
            if (room := free_spaces(position, self.options, tile)) > 0:
                yield from self._moves_to(tile, escorted=room > 1)

    def attacks(self) -> Iterator[Choice]:
        if not self.commando.tile:
            return
        if not self.commando.visible:
            yield from (self._knife(piece) for piece in self.company if piece.is_soldier or piece.is_barrel)
        for weapon in self._weapons():
            yield from (self._fire(weapon, tile) for tile in self._targets(weapon))

    def goliaths(self) -> Iterator[Choice]:
        position, here = self.position, self.here
        yield from (self._cut(piece) for piece in self.company if piece.is_goliath)
        contested = self.options["nest.contested"] == "forbidden" and any(p.is_soldier for p in self.company)
        if here.name not in position.nests or contested:
            return
        for piece in position.pieces.values():
            if piece.is_goliath and position.tile_of(piece).terrain == here.terrain:
                yield from self._controls(piece, lawful=True)

    def equipment(self) -> Iterator[Choice]:
        commando, here = self.commando, self.here
        yield from map(self._take, dict.fromkeys(here.items))
        friends = [piece for piece in self.company if piece.is_commando]
        for item in dict.fromkeys(commando.items):
            yield self._choice(f"drop {spell(item)}", f"Drop the {item_word(item)}", 0)
            yield from (self._give(item, friend) for friend in friends)
        if FIRSTAID in commando.items:
            yield from (self._heal(p) for p in (commando, *self.company) if p.is_friend and p.wounds)
        if UNIFORM in commando.items and not commando.disguised:
            yield self._choice("wear uniform", "Put on the uniform", self.options.number("wear.cost"))
        if TNT in commando.items:
            yield self._choice("plant tnt", "Plant TNT", 1)
        yield from (self._detonate(tile) for tile in self.position.tiles.values() if tile.planted)
        if CROWBAR in commando.items:
            yield from map(self._unlock, locked_doors(here))
            if here.trapdoor == LOCKED:
                yield self._choice("unlock trapdoor", "Force the trap door", 1)
            if here.entrance and not here.barricaded:
                yield self._choice(
                    "barricade", "Barricade the entrance", self.options.number("barricade.cost")
                )

    def tasks(self) -> Iterator[Choice]:
        commando, here = self.commando, self.here
        terrain = self.position.terrains[here.terrain]
        yield from (self._use(piece) for piece in self.company if piece.kind == OBJECTIVE and not piece.used)
        if here.switch and terrain.alarm and not terrain.silenced and not commando.visible:
            yield self._silence()
        if commando.saved < self.options.number("save.limit"):
            yield self._save()
        if here.trapdoor == OPEN:
            yield from self._exits()

    def attempts(self, target: str) -> Iterator[Choice]:
        position = self.position
        if target in position.tiles:
            yield from self._attempts_on(position.tiles[target])
        elif target in position.pieces:
            piece = position.pieces[target]
            yield from self._attempts_at(piece)
            if piece.tile and piece is not self.commando:
                yield from (self._fire(weapon, position.tiles[piece.tile]) for weapon in self._weapons())
        elif not target:
            yield from (choice for choice in self.equipment() if not choice.target)
            yield from (
                self._take(item) for item, red in ((SMOKE, self.here.smoke), (TNT, self.here.planted)) if red
            )
            yield from (self.check(), self._save(), self._silence(), *self._exits())

    def _attempts_on(self, tile: Tile) -> Iterator[Choice]:
        if tile is not self.here:
            yield from self._moves_to(tile, escorted=True)
        yield from (self._fire(weapon, tile) for weapon in self._weapons())
        if tile.name in locked_doors(self.here):
            yield self._unlock(tile.name)
        if tile.planted:
            yield self._detonate(tile)

    def _attempts_at(self, piece: Piece) -> Iterator[Choice]:
        if piece.is_friend:
            yield self._heal(piece)
            if piece is not self.commando:
                yield from (self._give(item, piece) for item in dict.fromkeys(self.commando.items))
        elif piece.kind == OBJECTIVE:
            yield self._use(piece)
        else:
            yield self._knife(piece)
        if piece.is_goliath:
            yield self._cut(piece)
            yield from self._controls(piece, lawful=False)

    def check(self) -> Choice:
        name = self.commando.name
        owed = self.position.checks.get(name)
        dice, needed = (
            check_dice(self.options, owed) if owed else 1,
            self.options.number("stealth.fails-on") + 1,
        )
        line = f"{spell(name)} check"
        odds = odds_of_any(D6, 1, needed) ** dice
        dialogue = partial(dialogues.stealth_check, line, dice, needed)
        return Choice(line, f"{name}: stealth check", name, cost=0, odds=odds, dialogue=dialogue)

    def _choice(self, words: str, label: str, cost: int, target: str = "") -> Choice:
        name = self.commando.name
        return Choice(f"{spell(name)} {words}", label, name, target, cost)

    def _escorts(self) -> list[tuple[str, str]]:
        """The endings, in a line and in a label, for going alone or with each escort."""
        escorts = [piece.name for piece in self.company if piece.kind == ESCORT]
        return [("", ""), *((f" with {spell(name)}", f" with {name}") for name in escorts)]

    def _moves_to(self, tile: Tile, *, escorted: bool) -> Iterator[Choice]:
        name, verb = tile.name, "Move to" if self.commando.tile else "Enter at"
        for words, label in self._escorts()[: None if escorted else 1]:
            yield self._choice(f"move {spell(name)}{words}", f"{verb} {name}{label}", 1, name)
            if tile.size == MEDIUM:
                yield self._choice(f"sneak {spell(name)}{words}", f"Sneak to {name}{label}", SNEAK_COST, name)

    def _exits(self) -> Iterator[Choice]:
        return (
            self._choice(f"exit{words}", f"Exit by the trap door{label}", 1)
            for words, label in self._escorts()
        )

    def _weapons(self) -> list[str]:
        """A bombardment is no item, so it is offered wherever a `weapon` line describes it."""
        described = self.position.weapons
        held = [item for item in self.commando.items if item in described or item in STANDARD_WEAPONS]
        return list(dict.fromkeys(held + [BOMBARDMENT] * (BOMBARDMENT in described)))

    def _targets(self, name: str) -> list[Tile]:
        position, here = self.position, self.here
        weapon = weapon_named(position, name)
        if name in (MORTAR, BOMBARDMENT):
            tiles = [
                t for t in position.standing_tiles() if not t.indoor and lobs_to(position, weapon, here, t)
            ]
            return (
                tiles
                if name == BOMBARDMENT
                else [t for t in tiles if not (here.indoor or mortar.unfit_target(here, t))]
            )
        usual = 1 if name == PANZERFAUST else self.options.number("weapon.range")
        reach = usual if weapon.range is None else weapon.range
        return [position.tiles[tile] for tile in in_range(position, here.name, reach)]

    def _fire(self, weapon: str, tile: Tile) -> Choice:
        at = spell(tile.name)
        if weapon in (SMOKE, GRENADE):
            words, label = f"throw {weapon} {at}", f"Throw the {weapon} at {tile.name}"
        elif weapon == BOMBARDMENT:
            words, label = f"bombard {at}", f"Bombard {tile.name}"
        else:
            words, label = f"shoot {at} with {spell(weapon)}", f"Fire the {weapon} at {tile.name}"
        if weapon in (SMOKE, PANZERFAUST):
            return self._choice(words, label, 1, tile.name)
        name, position = self.commando.name, self.position
        line = f"{spell(name)} {words}"
        fired = weapon_named(position, weapon)
        return Choice(
            line,
            label,
            name,
            tile.name,
            mortar.MORTAR_COST if weapon == MORTAR else 1,
            None if fired.dice is None else odds_of_any(D6, fired.dice, to_hit(self.options, tile).needed),
            partial(dialogues.commando_shot, position, self.options, line, self.commando, fired, tile),
        )

    def _controls(self, goliath: Piece, *, lawful: bool) -> Iterator[Choice]:
        position, name = self.position, goliath.name
        yield self._choice(f"blow {spell(name)}", f"Blow up {name}", 1, name)
        for way, link in position.tile_of(goliath).links.items():
            if not lawful or (
                link.barrier not in (WALL, LOCKED)
                and free_spaces(position, self.options, position.tiles[way]) > 0
            ):
                yield self._choice(f"drive {spell(name)} {spell(way)}", f"Drive {name} to {way}", 1, name)

    def _knife(self, piece: Piece) -> Choice:
        return self._choice(f"knife {spell(piece.name)}", f"Knife {piece.name}", 1, piece.name)

    def _cut(self, goliath: Piece) -> Choice:
        return self._choice(f"cut {spell(goliath.name)}", f"Cut the wire of {goliath.name}", 1, goliath.name)

    def _take(self, item: str) -> Choice:
        return self._choice(f"take {spell(item)}", f"Take the {item_word(item)}", 0)

    def _give(self, item: str, friend: Piece) -> Choice:
        words = f"give {spell(item)} {spell(friend.name)}"
        label = f"Give the {item_word(item)} to {friend.name}"
        return self._choice(words, label, self.options.number("give.cost"), friend.name)

    def _heal(self, patient: Piece) -> Choice:
        words, label = f"heal {spell(patient.name)}", f"Give first aid to {patient.name}"
        target = "" if patient is self.commando else patient.name
        return self._choice(words, label, self.options.number("heal.cost"), target)

    def _detonate(self, tile: Tile) -> Choice:
        return self._choice(f"detonate {spell(tile.name)}", f"Detonate the TNT on {tile.name}", 0, tile.name)

    def _unlock(self, tile: str) -> Choice:
        return self._choice(f"unlock {spell(tile)}", f"Force the door to {tile}", 1, tile)

    def _use(self, objective: Piece) -> Choice:
        return self._choice(f"use {spell(objective.name)}", f"Use {objective.name}", 1, objective.name)

    def _silence(self) -> Choice:
        return self._choice("silence", "Turn off the alarm", 1)

    def _save(self) -> Choice:
        return self._choice("save", "Save an action", 1)
