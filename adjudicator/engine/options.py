"""The value of every option for one game."""

from collections.abc import Mapping

from adjudicator.engine.catalogue import Catalogue, Kind, Rule
from adjudicator.engine.common_rules import LOG, MEMORY
from domain.core.verdict import Authority

_LONGEST_VALUE_TOLD = 20


class Options:
    """`given` is what the table chose. `defaults` are those that a stored game was begun with."""

    __slots__ = ("catalogue", "from_memory", "given", "values")

    def __init__(
        self,
        catalogue: Catalogue,
        given: Mapping[str, str] | None = None,
        defaults: Mapping[str, str] | None = None,
    ) -> None:
        self.catalogue = catalogue
        self.given = dict(given or {})
        current = {name: option.default for name, option in catalogue.options.items()}
        self.values = current | dict(defaults or {}) | self.given
        self.from_memory = self.values.get(LOG.name) == MEMORY

    def __getitem__(self, name: str) -> str:
        return self.values[name]

    def number(self, name: str) -> int:
        return int(self.values[name])

    def changed(self, changes: Mapping[str, str]) -> "Options":
        return Options(self.catalogue, self.given | dict(changes), self.values) if changes else self

    def is_off(self, rule: Rule) -> bool:
        return self.given.get(rule.id) == "off"

    def authority(self, rule: Rule, clause: Authority | None = None, number: str = "") -> Authority:
        """The authority of a rule, of one of its clauses, or of a number that it hangs on."""
        authority = clause or rule.authority
        if number:
            authority = Authority.TABLE if number in self.given else Authority.ASSUMED
        if authority in (Authority.REPORTED, Authority.ASSUMED) and self.given.get(rule.id) == "on":
            return Authority.TABLE
        return authority

    def caveat(self, names: tuple[str, ...]) -> str:
        """What a sentence adds to say that it depends on these options."""
        return f" ({'; '.join(map(self._describe, names))})" if names else ""

    def _describe(self, name: str) -> str:
        if self.catalogue.options[name].kind is Kind.READING:
            basis = "reading"
        else:
            basis = "this table's" if name in self.given else "assumed"
        if len(self.values[name]) > _LONGEST_VALUE_TOLD:
            return f"{basis} {name}"
        return f"{basis}: {name} = {self.values[name]}"
