"""Evidence: verifying histories, receipts, tournament archives, and the dice audit."""

from adjudicator.services.evidence.archive import (
    Archive,
    ImportedTournament,
    export_archive,
    import_archive,
    open_archive,
)
from adjudicator.services.evidence.archive_file import is_archive
from adjudicator.services.evidence.dice import (
    dice_of_entrants,
    dice_of_game,
    dice_of_sides,
    dice_of_tournament,
)
from adjudicator.services.evidence.dice_audit import FALSE_ALARM_ONE_IN, Audit, Outcome, audit
from adjudicator.services.evidence.files import verify_file
from adjudicator.services.evidence.inspection import verify_game, verify_store, verify_tournament
from adjudicator.services.evidence.receipts import Receipt, check_receipt
from adjudicator.services.evidence.streams import read_stream, seal_at
from adjudicator.services.evidence.verification import Fault, Verification, Where

__all__ = [
    "FALSE_ALARM_ONE_IN",
    "Archive",
    "Audit",
    "Fault",
    "ImportedTournament",
    "Outcome",
    "Receipt",
    "Verification",
    "Where",
    "audit",
    "check_receipt",
    "dice_of_entrants",
    "dice_of_game",
    "dice_of_sides",
    "dice_of_tournament",
    "export_archive",
    "import_archive",
    "is_archive",
    "open_archive",
    "read_stream",
    "seal_at",
    "verify_file",
    "verify_game",
    "verify_store",
    "verify_tournament",
]
