"""V-Sabotage behind the interface that every game has."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random

from adjudicator.engine import cards
from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Ruleset, Statement, Verbs
from adjudicator.engine.verbs import Trial, Verb
from adjudicator.titles.sabotage import (
    alarm,
    describing,
    duties,
    gap,
    lines,
    nest,
    setup,
    sightings,
    simulation,
    unrecorded,
    victory,
)
from adjudicator.titles.sabotage.casualties import update_condition
from adjudicator.titles.sabotage.catalogue import CATALOGUE
from adjudicator.titles.sabotage.statement_lines import read_statement
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs import COMMANDO_VERBS, ENEMY_VERBS, TABLE_VERBS
from adjudicator.titles.sabotage.verbs.move import Move
from domain.titles.sabotage import MODEL, subjects
from domain.titles.sabotage.position import ELIMINATED, LAYING, MOVEMENT, Piece, SabotagePosition


class Sabotage(Ruleset[SabotagePosition]):
    model = MODEL
    catalogue = CATALOGUE
    table_verbs = TABLE_VERBS

    def set_up(self, step: Step, words: Words) -> None:
        setup.set_up(step, words)

    def describe(self, position: SabotagePosition) -> Sequence[str]:
        return [
            *describing.describe(position),
            *(line for card in position.cards.values() for line in cards.lines_of(CATALOGUE, card)),
        ]

    def statement(self, position: SabotagePosition, words: Words) -> Statement[SabotagePosition]:
        return read_statement(position, words)

    def pieces(self, position: SabotagePosition) -> Sequence[str]:
        return [*position.pieces, *position.gone]

    def places(self, position: SabotagePosition) -> Sequence[str]:
        return [tile.name for tile in position.standing_tiles()]

    def unordered(self, position: SabotagePosition) -> Sequence[str]:
        return [name for name in self.pieces(position) if position.piece(name).is_commando]

    def actor(self, position: SabotagePosition, name: str) -> tuple[Piece, Verbs]:
        piece = position.piece(name)
        return piece, COMMANDO_VERBS if piece.is_commando else ENEMY_VERBS if piece.is_enemy else ()

    def actors(self, step: Step) -> Iterable[str]:
        # Where the enemy's lines may be left out, they are only attempts.
        enemies = not unrecorded.unmarked(step)
        return [name for name, piece in step.position.pieces.items() if piece.is_commando or enemies]

    def read(self, step: Step, words: Words) -> Verb[SabotagePosition]:
        return lines.read_step(step, words)

    def play(self, step: Step, words: Words) -> None:
        if (step.position.phase == LAYING or words.peek() == "terrain") and lines.lays_out(
            step.position, words
        ):
            lines.lay_out(step, words)
            self.settle(step)
        else:
            super().play(step, words)

    def follow_up(self, step: Step) -> None:
        nest.refresh(step)
        if len(step.position.terrains) > 1:
            alarm.explain_other_terrains(step)
        victory.review(step)

    def settle(self, step: Step) -> None:
        position = step.position
        for friend in position.friends():
            update_condition(step, friend)
        nest.refresh(step, fixing=not position.turn or position.phase == LAYING)
        if position.turn:
            victory.review(step)

    def lose_track(self, step: Step) -> None:
        gap.lose_track(step)

    def catch_up(self, step: Step) -> None:
        unrecorded.pass_to(step, MOVEMENT)

    def optional_play(self, step: Step, about: Collection[str]) -> Iterable[Callable[[Step], None]]:
        return unrecorded.optional_play(step, about)

    def duties(self, step: Trial[SabotagePosition]) -> Iterable[Duty]:
        return duties.duties(step)

    def choices(
        self, position: SabotagePosition, options: Options, actor: str | None = None, card: str = ""
    ) -> Iterable[Choice]:
        found = super().choices(position, options, actor, card)
        # From memory, the next marker that anybody wants is the next turn.
        return sorted(found, key=lambda choice: choice.verb != "turn") if options.from_memory else found

    def attempts(
        self, position: SabotagePosition, options: Options, actor: str, target: str, card: str = ""
    ) -> Iterable[Choice]:
        found = list(super().attempts(position, options, actor, target, card))
        piece, tile = position.pieces.get(actor), position.tiles.get(target)
        if found and piece and piece.is_commando and tile and not options.from_memory:
            # A far tile gets its route and cost too.
            trial, far = (
                Trial(position, options, actor, cards.card_named(position, card)),
                Move(piece, tile, unrouted=True),
            )
            if len(far.route(trial).tiles) > 1:
                found.insert(0, trial.choice(far))
        return found

    def sightings(self, position: SabotagePosition, actor: str, target: str) -> Iterable[Choice]:
        return sightings.by_tap(position, actor, target)

    def reach(self, position: SabotagePosition, options: Options, actor: str) -> Mapping[str, int] | None:
        piece = position.pieces.get(actor)
        if piece is None or piece.maybe_at or not piece.is_commando:
            return None
        trial = Trial(position, options, actor)
        moves = [
            Move(piece, tile, unrouted=True) for tile in position.standing_tiles() if tile.name != piece.tile
        ]
        return {move.destination.name: move.cost(trial)[0] for move in moves if trial.passes(move)}

    def is_scored(self, subject: str) -> bool:
        return subject.startswith(subjects.used(""))

    def figures(self, position: SabotagePosition) -> Mapping[str, int]:
        return {
            "objectives": sum(map(victory.is_done, victory.objectives(position))),
            "turns": position.turn,
            "commandos_lost": sum(
                piece.is_commando and piece.fate == ELIMINATED for piece in position.gone.values()
            ),
            "alarms": position.alarms_triggered,
        }

    def opening(self, chance: Random) -> Sequence[str]:
        return list(simulation.opening(chance))

    def improvise(self, position: SabotagePosition, options: Options, chance: Random) -> Iterable[str]:
        duty = next(iter(self.owed(position, options)), None)
        return simulation.improvise(position, options, duty, chance)


RULESET = Sabotage()
