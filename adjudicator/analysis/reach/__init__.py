"""What a piece may do before any die is rolled: at one target, and across the board."""

from adjudicator.analysis.reach.prospects import Prospect, prospects_at
from adjudicator.analysis.reach.shading import Mark, Shading, shading_of
from adjudicator.analysis.reach.short_lines import prospect_of

__all__ = ["Mark", "Prospect", "Shading", "prospect_of", "prospects_at", "shading_of"]
