"""One step while it is being judged: what a rule reads, and how it reports."""

from typing import Generic

from msgspec.structs import force_setattr

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import CARD
from adjudicator.engine.options import Options
from domain.core.facts import Fact, RulesWaived
from domain.core.judgement import Roll
from domain.core.model import P
from domain.core.verdict import Authority, Finding


class Judging(Generic[P]):
    """Each fact is applied as it is reported, so `position` is always up to date. Never change it directly.

    A rule may raise `Unreadable` at any point: the referee then takes the whole step back.
    """

    __slots__ = ("actor", "card", "facts", "findings", "options", "position", "rolls", "vouched", "waives")

    def __init__(self, position: P, options: Options) -> None:
        self.position = position
        self.options = options
        self.facts: list[Fact] = []
        self.findings: dict[str, Finding] = {}
        self.rolls: list[Roll] = []
        self.actor = ""
        self.card = ""
        self.waives: tuple[str, ...] = ()
        # Set by a rule that has checked a `set` and agrees with it.
        self.vouched = False

    def keep(self, fact: Fact) -> None:
        """Bookkeeping, or what a set-up line or a `set` states."""
        self.facts.append(fact)
        fact.apply(self.position)

    def enact(self, fact: Fact, rule: Rule, text: str, causes: tuple[str, ...] = ()) -> None:
        """What the line itself says was done. It stands whatever the rules say."""
        force_setattr(fact, "rule", rule.id)
        force_setattr(fact, "text", text)
        force_setattr(fact, "causes", causes)
        self.keep(fact)

    def derive(
        self,
        fact: Fact,
        rule: Rule,
        text: str,
        causes: tuple[str, ...] = (),
        *,
        clause: Authority | None = None,
        options: tuple[str, ...] = (),
        number: str = "",
    ) -> bool:
        """What follows by a rule, or does not. False, and nothing happens, if a card waives the rule.

        `clause` is the authority of the part of the rule at work, `options` are those that it depends
        on, and `number` is an assumed value without which it would not follow.
        """
        if self.waived(rule):
            return False
        options = _with(options, number)
        force_setattr(fact, "authority", self.options.authority(rule, clause, number))
        force_setattr(fact, "options", options)
        self.enact(fact, rule, text + self.options.caveat(options), causes)
        return True

    def flag(
        self,
        rule: Rule,
        message: str,
        *,
        clause: Authority | None = None,
        options: tuple[str, ...] = (),
        number: str = "",
    ) -> None:
        """The step breaks a rule. The keywords are those of `derive`."""
        if self.options.is_off(rule) or self.waived(rule):
            return
        options = _with(options, number)
        authority = self.options.authority(rule, clause, number)
        self._find(Finding(rule.id, authority, message + self.options.caveat(options), options))

    def contradict(self, rule: Rule, fact: Fact) -> None:
        """A `set` goes against what the latest step derived, and is as sure a fault as that was sure."""
        if fact.authority and not self.options.is_off(rule) and not self.waived(rule):
            message = f"This goes against the step before: {fact.text}"
            self._find(Finding(rule.id, fact.authority, message, fact.options))

    def unchecked(self, missing: Rule, message: str) -> None:
        """No rule that we hold covers the step, or a part of it."""
        if not self.options.is_off(missing):
            self._find(Finding(missing.id, Authority.NONE, message))

    def roll(self, roll: Roll) -> Roll:
        self.rolls.append(roll)
        return roll

    def waived(self, rule: Rule) -> bool:
        """Ask only where the rule would bite: a yes shows the card on the step."""
        if rule.id in self.waives:
            return True
        card = self.position.waivers.get(rule.id)
        if card is None:
            return False
        self.card = self.card or card
        self.unchecked(CARD, f"The card “{card}” waives {rule.id} this turn.")
        return True

    def hold_card(self) -> None:
        """This step's card holds for the rest of the turn."""
        if self.waives:
            self.keep(RulesWaived(self.card, self.waives))

    def _find(self, finding: Finding) -> None:
        """One finding for each rule, with the strongest authority of the clauses broken."""
        earlier = self.findings.get(finding.rule)
        if earlier is None:
            self.findings[finding.rule] = finding
        elif finding.message not in earlier.message:
            self.findings[finding.rule] = Finding(
                finding.rule,
                max(earlier.authority, finding.authority, key=lambda authority: authority.strength),
                f"{earlier.message} {finding.message}",
                tuple(dict.fromkeys(earlier.options + finding.options)),
            )


def _with(options: tuple[str, ...], number: str) -> tuple[str, ...]:
    return (*options, number) if number and number not in options else options
