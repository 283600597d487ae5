"""The form in which a side makes its claim."""

from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis import with_dice
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.dice import Die, dice_in
from adjudicator.services.disputes import DisputedStep, ReadyClaim, in_words, opposite, ready_claims_for
from domain.core.judgement import faces_of
from domain.game.dispute import Claim
from web.disputes.forms import Form

# The answers to "what do you claim?" that are not a ready statement.
RECORD = "-record"
WORDS = "-words"


@dataclass(frozen=True)
class ClaimForm:
    moment: DisputedStep
    typed: Form
    # The claim that this one answers, if any.
    answering: Claim | None = None

    @property
    def line(self) -> str:
        return self.moment.timeline.step(self.moment.number).line

    @cached_property
    def offers(self) -> list[ReadyClaim]:
        offers = ready_claims_for(self.moment)
        if not self.answering or not self.answering.statement:
            return offers
        made, denial = self.answering.statement, opposite(self.answering.statement)
        others = [offer for offer in offers if offer.statement not in (made, denial)]
        return [ReadyClaim(denial, in_words(denial, self.moment.pieces)), *others]

    @property
    def picked(self) -> str:
        flagged = self.moment.judgement.verdict.flagged and not self.answering
        return self.typed.get("claim", self.offers[0].statement if flagged else "")

    @property
    def dice(self) -> list[tuple[Die, list[str], str]]:
        """Each die, the faces that it has, and the one that is picked."""
        return [
            (die, list(map(str, faces_of(die.roll.sides))), self.typed.get(f"die-{die.word}", str(die.face)))
            for die in dice_in(self.moment.judgement)
        ]

    @cached_property
    def versions(self) -> dict[tuple[str, ...], str]:
        """The line that this side gives: one for each list of victims, where its dice leave a choice.

        A line that was retyped wins over the dice that were tapped.
        """
        retyped = self.typed.get("instead", "").strip()
        if retyped and retyped != self.line:
            return {(): retyped}
        tapped = {die.word: face for die, faces, face in self.dice if face in faces}
        if not tapped:
            return {(): self.line}
        return with_dice(self.moment.referee(before=True), self.moment.judgement, tapped)

    def claim(self) -> Claim:
        party, words = self.typed.get("party", ""), self.typed.get("words", "")
        picked = self.typed.get("claim", WORDS)
        if picked == RECORD:
            return Claim(party, words, instead=self._instead())
        return Claim(party, words, self.typed.get("statement", "") if picked == WORDS else picked)

    def _instead(self) -> str:
        lines = list(self.versions.values())
        line = self.typed.get("victims", "") if lines[1:] else lines[0]
        if line not in lines:
            raise Refused("Those dice leave a choice. Pick who would have been hit, and send it again.")
        return line
