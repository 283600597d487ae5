"""Judges lines one after another, holding the position."""

from typing import Any

from adjudicator.engine import cards
from adjudicator.engine.common_lines import ASIDES, attribute
from adjudicator.engine.common_rules import AFTER_RESULT, PIECE_GONE, SETUP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Ruleset, Statement
from domain.core.facts import Fact, ScenarioChosen
from domain.core.judgement import Judgement, close_step
from domain.core.verdict import Verdict, worst

# Taking a line back replays the steps since the last checkpoint, which is far cheaper than a copy a step.
_STEPS_PER_CHECKPOINT = 128


class Referee:
    """Takes over the position that it is given. An unreadable line raises and changes nothing."""

    def __init__(self, ruleset: Ruleset[Any], options: Options, position: Any = None) -> None:
        self.ruleset = ruleset
        self.position = ruleset.model.empty() if position is None else position
        self._base_options = options
        # The options in force here, with any reading adopted on the way.
        self.options = options.changed(self.position.readings)
        self._take_checkpoint()

    def choose_scenario(self, scenario: str) -> Judgement[Fact]:
        step = Judging(self.position, self.options)
        if scenario:
            step.keep(ScenarioChosen(scenario))
        return self._conclude(step, "", aside=True)

    def set_up(self, words: Words) -> Judgement[Fact]:
        step = Judging(self.position, self.options)
        try:
            if words.peek() == "card":
                words.take("card")
                cards.define(step, words, self.ruleset.pieces(self.position))
            else:
                self.ruleset.set_up(step, words)
            words.end()
        except Unreadable:
            self._take_back()
            raise
        attribute([fact for fact in step.facts if not fact.rule], SETUP, words.canonical)
        return self._conclude(step, words.canonical, aside=True)

    def finish_setup(self) -> Judgement[Fact]:
        step = Judging(self.position, self.options)
        self.ruleset.settle(step)
        return self._conclude(step, "", aside=True)

    def judge(self, line: str | Words, *, before_dice: bool = False) -> Judgement[Fact]:
        words = Words(line) if isinstance(line, str) else line
        position = self.position
        step = Judging(position, self.options)
        over = bool(position.result)
        first = words.peek()
        ending: list[str] = []
        try:
            if "card" in words.keys and first != "void" and not self._defines_card(words):
                ending = cards.cut_ending(step, words)
                first = words.peek()
            aside = ASIDES.get(first)
            if aside and self._names_piece(words):
                aside = None
            if aside:
                words.take(first)
                aside(self.ruleset, step, words)
            else:
                position.begin_step()
                (self.ruleset.foresee if before_dice else self.ruleset.play)(step, words)
            words.end()
            if step.hand:
                cards.conclude(step)
        except Unreadable:
            self._take_back()
            raise
        if over:
            # The table may have missed the very death that ended it.
            gone = step.findings.get(PIECE_GONE.id)
            step.findings = {rule: f for rule, f in step.findings.items() if f.verdict is Verdict.UNCHECKED}
            step.unchecked(AFTER_RESULT, "The game was already over." + (f" {gone.message}" if gone else ""))
        if first == "adopt":
            self.options = self._base_options.changed(position.readings)
        return self._conclude(step, " ".join(words.said + ending), aside=aside is not None)

    def foresee(self, line: str) -> Judgement[Fact]:
        """All that can be said of a line before its dice, leaving the position as it is."""
        return self.fork().judge(line, before_dice=True)

    def judge_or_void(self, line: str) -> Judgement[Fact]:
        """Judge a line that was written for another course of the game, and may no longer fit."""
        try:
            return self.judge(line)
        except Unreadable:
            return self.judge(f"void {line}")

    def trial(self, line: str | Words) -> Judgement[Fact]:
        """What `judge` would say, leaving the position as it is."""
        return self.fork().judge(line)

    def append(self, fact: Fact) -> None:
        """One more fact of the latest step."""
        fact.apply(self.position)
        self.position.latest += (fact,)
        self._take_checkpoint()

    def fork(self) -> "Referee":
        return Referee(self.ruleset, self._base_options, self.ruleset.model.copy(self.position))

    def claim(self, words: Words) -> tuple[Statement[Any], bool]:
        """Read `[not] STATEMENT` to the end of the line: the statement, and whether it is claimed true."""
        true = not words.accept("not")
        statement = self.ruleset.statement(self.position, words)
        words.end()
        return statement, true

    def _defines_card(self, words: Words) -> bool:
        """A line may also start with the card that it plays."""
        rest = [key for key in words.keys[2:] if key not in ("waives", *self.ruleset.catalogue.rules)]
        if words.peek() != "card" or not rest:
            return words.peek() == "card"
        catalogue = self.ruleset.catalogue
        starts = ("of", "always", "once", "text", "for", *catalogue.quantities, *catalogue.costed_verbs)
        return rest[0] in starts and rest != ["reinforcements"]

    def _names_piece(self, words: Words) -> bool:
        """A piece may bear the name of one of the newer common lines."""
        return words.peek() in ("seen", "gap") and bool(words.find(self.ruleset.pieces(self.position)))

    def _conclude(self, step: Judging[Any], text: str, *, aside: bool) -> Judgement[Fact]:
        position = self.position
        facts = tuple(step.facts)
        findings = tuple(step.findings.values())
        close_step(position, facts, aside=aside)
        if len(findings) > 1:
            verdict = worst(finding.verdict for finding in findings)
        else:
            verdict = findings[0].verdict if findings else Verdict.LEGAL
        judgement = Judgement(
            text,
            verdict,
            findings,
            facts,
            tuple(step.rolls),
            position.turn,
            position.phase,
            step.actor,
            step.card,
            aside,
            step.unheld,
            step.count_sound() if findings and verdict.flagged else 0,
        )
        self._since.append(judgement)
        if len(self._since) >= _STEPS_PER_CHECKPOINT:
            self._take_checkpoint()
        return judgement

    def _take_checkpoint(self) -> None:
        self._checkpoint = self.ruleset.model.freeze(self.position)
        self._since: list[Judgement[Fact]] = []

    def _take_back(self) -> None:
        self.position = self.ruleset.model.thaw(self._checkpoint)
        if self._since:
            for judgement in self._since:
                judgement.apply(self.position)
            self._take_checkpoint()
