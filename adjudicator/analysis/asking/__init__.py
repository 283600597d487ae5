"""Questions about the rules in a player's own words, and what is told with each rule."""

from adjudicator.analysis.asking.entries import Entry, aid_of, by_topic
from adjudicator.analysis.asking.search import QUESTION_CHARACTERS, find_rules, prepare

__all__ = ["QUESTION_CHARACTERS", "Entry", "aid_of", "by_topic", "find_rules", "prepare"]
