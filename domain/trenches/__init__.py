"""The position and facts of `trenches`."""

from domain.facts import Fact
from domain.model import Model
from domain.position import Position


class TrenchesFact(Fact, frozen=True, tag=lambda name: f"trenches.{name}"):
    pass


class Placeholder(TrenchesFact, frozen=True):
    pass


MODEL = Model("trenches", Position, TrenchesFact)
