"""Disputes, the findings proposed for them, rulings, precedents and corrections."""

from adjudicator.services.disputes.alternatives import OtherCourse, own_effects
from adjudicator.services.disputes.claim_support import WeighedClaim
from adjudicator.services.disputes.correcting import CORRECTIONS, correct, correction_of, rejudge, rejudged
from adjudicator.services.disputes.disputed_step import DisputedStep
from adjudicator.services.disputes.locating import (
    REUSED_REQUEST,
    as_disputed,
    changed_in,
    dispute_of,
    news_of,
    ruling_of,
    seal_of,
    written_by,
)
from adjudicator.services.disputes.precedents import PAGE, Precedent, find_precedents
from adjudicator.services.disputes.previews import Preview
from adjudicator.services.disputes.proposal import Conclusion, Proposal, propose
from adjudicator.services.disputes.raising import (
    add_claim,
    appeal,
    comment,
    raise_dispute,
    require_open,
    withdraw,
)
from adjudicator.services.disputes.ready_claims import ReadyClaim, in_words, opposite, ready_claims_for
from adjudicator.services.disputes.remedies import POINTS, REMEDIES, describe, parties
from adjudicator.services.disputes.ruling import Heard, Order, preview_ruling, rule, seats_of
from adjudicator.services.disputes.suggested_rulings import AS_PLAYED, drafts_of, reading_key
from adjudicator.services.disputes.taking_back import appealed, reinstated
from adjudicator.services.disputes.texts import CHARACTERS

__all__ = [
    "AS_PLAYED",
    "CHARACTERS",
    "CORRECTIONS",
    "PAGE",
    "POINTS",
    "REMEDIES",
    "REUSED_REQUEST",
    "Conclusion",
    "DisputedStep",
    "Heard",
    "Order",
    "OtherCourse",
    "Precedent",
    "Preview",
    "Proposal",
    "ReadyClaim",
    "WeighedClaim",
    "add_claim",
    "appeal",
    "appealed",
    "as_disputed",
    "changed_in",
    "comment",
    "correct",
    "correction_of",
    "describe",
    "dispute_of",
    "drafts_of",
    "find_precedents",
    "in_words",
    "news_of",
    "opposite",
    "own_effects",
    "parties",
    "preview_ruling",
    "propose",
    "raise_dispute",
    "reading_key",
    "ready_claims_for",
    "reinstated",
    "rejudge",
    "rejudged",
    "require_open",
    "rule",
    "ruling_of",
    "seal_of",
    "seats_of",
    "withdraw",
    "written_by",
]
