"""The position and facts of The Trench Cleaners."""

from domain.core.model import Model
from domain.titles.trenches.facts import TrenchesFact
from domain.titles.trenches.position import TrenchesPosition

MODEL = Model("trenches", TrenchesPosition, TrenchesFact)
