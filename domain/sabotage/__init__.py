"""The position and facts of `sabotage`."""

from domain.facts import Fact
from domain.model import Model
from domain.position import Position


class SabotageFact(Fact, frozen=True, tag=lambda name: f"sabotage.{name}"):
    pass


class Placeholder(SabotageFact, frozen=True):
    pass


MODEL = Model("sabotage", Position, SabotageFact)
