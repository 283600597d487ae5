"""The position and facts of V-Sabotage: Secret Weapons."""

from domain.model import Model
from domain.sabotage import board_facts, piece_facts, turn_facts
from domain.sabotage.fact import SabotageFact
from domain.sabotage.position import SabotagePosition

__all__ = ["MODEL", "SabotagePosition", "board_facts", "piece_facts", "turn_facts"]

MODEL = Model("sabotage", SabotagePosition, SabotageFact)
