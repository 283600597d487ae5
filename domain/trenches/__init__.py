"""The position and facts of The Trench Cleaners."""

from domain.model import Model
from domain.trenches.facts import TrenchesFact
from domain.trenches.position import TrenchesPosition

MODEL = Model("trenches", TrenchesPosition, TrenchesFact)
