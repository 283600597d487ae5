"""The rules of The Trench Cleaners, with Grabenfeger versus Trench gun."""

from adjudicator.titles.trenches.ruleset import TrenchesRuleset

RULESET = TrenchesRuleset()
