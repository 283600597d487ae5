"""What a tool or a sheet asks for."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from adjudicator.engine import limits
from adjudicator.engine.errors import Refused

# By field. A tick is "1" or "".
Values = Mapping[str, str]

_ITEM = "item:"
_MOST_OF_AN_ITEM = 6


@dataclass(frozen=True)
class Field:
    kind: Literal["text", "select", "tick"]
    name: str
    label: str
    value: str = ""
    # Each value and its words.
    choices: tuple[tuple[str, str], ...] = ()
    required: bool = False

    def read(self, sent: Mapping[str, str]) -> str:
        value = " ".join(sent.get(self.name, self.value).split())
        if self.kind == "tick":
            return "1" if value else ""
        if self.kind == "select" and value not in dict(self.choices):
            raise Refused(f"{self.label}: choose one from the list.")
        if self.required and not value:
            raise Refused(f"{self.label} cannot be left empty.")
        if len(value) > limits.NAME_CHARACTERS:
            raise Refused(f"{self.label} has at most {limits.NAME_CHARACTERS} characters.")
        return value


def read_fields(fields: Iterable[Field], sent: Mapping[str, str]) -> Values:
    return {field.name: field.read(sent) for field in fields}


def name_field(name: str) -> Field:
    return Field("text", "name", "Name", name, required=True)


def tick(name: str, label: str, ticked: bool = False) -> Field:
    return Field("tick", name, label, "1" if ticked else "")


def select(name: str, label: str, choices: Mapping[str, str], value: str | None = None) -> Field:
    """By default the first choice."""
    return Field(
        "select", name, label, next(iter(choices)) if value is None else value, tuple(choices.items())
    )


def number(name: str, label: str, usual: range, value: int | None, blank: str = "") -> Field:
    """A value from a record is offered even if it is not a usual one. `blank` is the word for none."""
    numbers = sorted({*usual} if value is None else {*usual, value})
    choices = ({"": blank} if blank else {}) | {str(each): str(each) for each in numbers}
    return select(name, label, choices, "" if value is None else str(value))


def item_fields(words: Mapping[str, str], held: Sequence[str], several: Collection[str]) -> list[Field]:
    """A tick for each item, or a number for those of which a man often has `several`."""
    counts = Counter(held)
    fields = [
        number(_ITEM + item, word, range(_MOST_OF_AN_ITEM + 1), counts[item])
        if item in several or counts[item] > 1
        else tick(_ITEM + item, word, item in counts)
        for item, word in words.items()
    ]
    return sorted(fields, key=lambda field: field.kind != "tick")


def items_in(values: Values) -> list[str]:
    counts = {name.removeprefix(_ITEM): value for name, value in values.items() if name.startswith(_ITEM)}
    return [item for item, count in counts.items() for _ in range(int(count or 0))]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
