"""The rules and assumed values that an answer rests on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from adjudicator.analysis.doubts import BEYOND_THE_RULES
from adjudicator.analysis.explanation import Explanation, Role
from adjudicator.engine.catalogue import Kind
from adjudicator.engine.options import Options
from domain.core.facts import Fact
from domain.core.verdict import Authority, Finding


@dataclass(frozen=True)
class Ground:
    """A rule or an assumed value that an answer rests on. `rule` is "" where there is none to name."""

    authority: Authority
    rule: str
    text: str


def on_finding(finding: Finding, options: Options) -> tuple[Ground, ...]:
    ground = _on_rule(finding.rule, finding.authority, finding.message, options)
    return (*on_values(finding.options, options), ground)


def on_effects(effects: Iterable[Fact], options: Options) -> Iterator[Ground]:
    for fact in effects:
        rule = options.catalogue.rules.get(fact.rule)
        if rule and (fact.authority or rule.authority is not Authority.NONE):
            yield from on_values(fact.options, options)
            yield _on_rule(rule.id, fact.authority or options.authority(rule), fact.text, options)


def on_chain(explanation: Explanation, options: Options) -> Iterator[Ground]:
    grounds = [*on_values(explanation.options, options)]
    grounds += (
        Ground(Authority.NONE, d.rule, d.text) for d in explanation.doubts if d.kind in BEYOND_THE_RULES
    )
    for link in explanation.because:
        if link.authority and link.role is not Role.SINCE:
            grounds.append(_on_rule(link.rule, link.authority, link.text, options))
    yield from grounds
    if all(ground.authority.strength > explanation.authority.strength for ground in grounds) and grounds:
        yield Ground(explanation.authority, "", "A cause further back than the chain shows.")


def on_values(names: Iterable[str], options: Options) -> Iterator[Ground]:
    for name in names:
        option = options.catalogue.options.get(name)
        if option and option.kind is not Kind.READING:
            given = name in options.given
            text = (
                f"{option.question} {'This table chose' if given else 'We assume'} {name} = {options[name]}."
            )
            yield Ground(Authority.TABLE if given else Authority.ASSUMED, option.rules[0], text)


def _on_rule(rule_id: str, authority: Authority, applied: str, options: Options) -> Ground:
    """Quotes the part of the rule that has this authority or, failing that, what came of applying it."""
    if rule := options.catalogue.rules.get(rule_id):
        for basis, says in [(rule.authority, rule.says), *((c.authority, c.says) for c in rule.clauses)]:
            if options.authority(rule, basis) is authority:
                return Ground(authority, rule_id, says)
    return Ground(authority, rule_id, applied)
