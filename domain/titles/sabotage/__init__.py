"""The position and facts of V-Sabotage: Secret Weapons."""

from domain.core.model import Model
from domain.titles.sabotage import board_facts, piece_facts, turn_facts
from domain.titles.sabotage.fact import SabotageFact
from domain.titles.sabotage.position import SabotagePosition

__all__ = ["MODEL", "SabotagePosition", "board_facts", "piece_facts", "turn_facts"]

MODEL = Model("sabotage", SabotagePosition, SabotageFact)
