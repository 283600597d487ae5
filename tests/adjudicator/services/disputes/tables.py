"""Small games to argue about, and short ways to argue."""

from adjudicator.services.disputes.locating import as_disputed
from adjudicator.services.disputes.proposal import propose
from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.services.games.exchange import import_record
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Decision

DEPOT = """Game: sabotage
Title: The depot
{options}
terrain Depot
tile Gate small outdoor
tile Lane small outdoor
tile Yard medium outdoor
tile Field large outdoor
tile Hut small indoor
link Gate east Lane
link Lane east Yard
link Yard east Field
link Field east Hut door open
weapon colt dice 1 silent
"""
TRENCH = """Game: trenches
Title: The trench
map 9 by 12
round G1-G12
trench G1-G12
blue A1-A12
red B1-B3
exit I1-I12
french fr1 at D5 with pistol
german de1 at G5
"""


def depot(*lines, options=""):
    return DEPOT.format(options=options) + "\n".join(lines)


def smoke(options=""):
    """Step 2 misses by the default reading, and hits by the other."""
    return depot(
        "commando Scout at Yard with colt",
        "enemy guard mauser at Field",
        "smoke at Field",
        "turn 1",
        "Scout shoot Field with colt roll 3",
        'note "Play went on."',
        options=options,
    )


# Step 3 removes a soldier whose mask saved him.
MASK = depot(
    "commando Scout at Gate with colt",
    "barrel drum at Lane",
    "enemy hooded mp40 masked at Lane",
    "turn 1",
    "Scout shoot Lane with colt roll 6 hit drum",
    "set hooded eliminated",
    'note "Play went on."',
)
# Step 3 removes a man whom step 2 missed.
MISS = TRENCH + 'turn 3\nfr1 fire de1 roll 3\nset de1 dead\nnote "Play went on."'


def disputed(store, record, number, statement="", instead="", author="Player 1"):
    """A stored game with the dispute `d1`."""
    game = import_record(store, record).game
    claim = Claim("Team Red", "That cannot be right.", statement, instead)
    return raise_dispute(store, game.id, game.timeline.outline[number].id, claim, Stamp(author))


def proposal_for(store, game, dispute_id="d1"):
    dispute = game.disputes[dispute_id]
    return propose(as_disputed(store, game, dispute), dispute)


def ruled(store, game, *remedies, judge="Judge", dispute="d1", reason="So the rulebook says.", **more):
    return rule(
        store,
        game.id,
        dispute,
        Order(Decision.UPHELD, reason, remedies, **more),
        None,
        Stamp(judge, judge=True),
    )


def lines(game):
    return [step.text for step in game.timeline.outline[1:]]
