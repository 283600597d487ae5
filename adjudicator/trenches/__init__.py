"""The rules of The Trench Cleaners, with Grabenfeger versus Trench gun."""

from adjudicator.trenches.ruleset import TrenchesRuleset

RULESET = TrenchesRuleset()
