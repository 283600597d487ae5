"""Drafting a record from a player's loose notes, and mending one."""

from adjudicator.analysis.notes.drafting import NOTES_CHARACTERS, Drafted, dialect_of, draft
from adjudicator.analysis.notes.front import NoTable
from adjudicator.analysis.notes.mending import Mending, is_notes
from adjudicator.analysis.notes.phrase import Left

__all__ = ["NOTES_CHARACTERS", "Drafted", "Left", "Mending", "NoTable", "dialect_of", "draft", "is_notes"]
