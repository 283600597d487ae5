"""The rules of V-Sabotage: Secret Weapons: a file for each verb, and for each topic of the rulebook."""

from adjudicator.titles.sabotage.ruleset import RULESET

__all__ = ["RULESET"]
