"""The review of a judged game: its story, moments, luck, mistakes and pieces. No rule runs here."""

from adjudicator.analysis.review.across import Across, Digest, across, digest
from adjudicator.analysis.review.luck import one_in
from adjudicator.analysis.review.posting import FORMATS, Links, report
from adjudicator.analysis.review.whole import Remark, Review, Series, review

__all__ = [
    "FORMATS",
    "Across",
    "Digest",
    "Links",
    "Remark",
    "Review",
    "Series",
    "across",
    "digest",
    "one_in",
    "report",
    "review",
]
