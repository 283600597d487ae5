"""A tournament under test, addressed by its entrants' names."""

from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.services.games.recording import log_step
from adjudicator.services.tournaments import reporting
from adjudicator.services.tournaments.games import start_games
from adjudicator.services.tournaments.life_cycle import stage_of
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.names import entrant_named
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.services.tournaments.results import scoreboard
from adjudicator.services.tournaments.rounds import pair_round
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Decision
from domain.tournament.terms import Conditions, Terms

DUEL = """
Game: trenches
Scenario: first-time
map 4 by 4
french fr1 at A1 with rifle
german de1 at D4 with rifle
"""
RAID = """
terrain Depot
tile Gate small outdoor
commando Scout at Gate stealthy
"""


def players(count):
    return [f"Player {number}" for number in range(1, count + 1)]


class Event:
    def __init__(self, store, names, game="trenches", conditions=None, **terms):
        conditions = Conditions(**{"setup": DUEL if game == "trenches" else RAID} | (conditions or {}))
        self.store = store
        self.id = create_tournament(
            store, Terms("Club night", game, conditions=conditions, **terms), names, Stamp()
        ).id

    @property
    def tournament(self):
        return get_tournament(self.store, self.id)

    @property
    def board(self):
        return scoreboard(self.store, self.tournament)

    @property
    def rows(self):
        return {row["player"]: row for row in standings_of(self.store, self.id).as_json()["standings"]}

    @property
    def points(self):
        return {name: row["points"] for name, row in self.rows.items()}

    def do(self, command, *arguments, **keywords):
        return command(self.store, self.id, *arguments, Stamp(judge=True), **keywords)

    def entrant(self, name):
        return entrant_named(self.tournament, name).id

    def state(self, table=1, round_=None):
        return self.board.in_round(round_ or self.tournament.last_round)[table - 1]

    def seating(self):
        tournament = self.tournament
        return [tournament.names_at(table) for table in tournament.tables_in(tournament.last_round)]

    def pair(self, *tables, games=False):
        number = self.tournament.last_round + 1
        seatings = [tuple(map(self.entrant, names)) for names in tables] or None
        tournament = self.do(pair_round, number, seatings=seatings)
        return (self.do(start_games, number) if games else tournament).tables_in(number)

    def enter(self, table, result, **keywords):
        self.do(reporting.enter_result, (table.round, table.number), result, **keywords)

    def log(self, table, *lines, by=None):
        """As the player named `by`; or as a judge who keeps the log, and whose word counts."""
        for line in lines:
            log_step(self.store, table.game, line, None, Stamp(by or "Scorer", judge=not by), judge=not by)

    def confirm(self, table, name):
        seen = self.state(table.number, table.round).fingerprint
        self.do(reporting.confirm, (table.round, table.number), self.entrant(name), seen)

    def stage(self, table=1):
        return stage_of(self.tournament, self.state(table))

    def play(self, table, result):
        self.log(table, "turn 1", f"set result {result}")

    def dispute(self, table):
        step = self.store.games.get(table.game).last_step
        game = raise_dispute(self.store, table.game, step, Claim("Player", "That is wrong."), Stamp("Player"))
        return list(game.disputes)[-1]

    def rule(self, table, dispute, *remedies, overturns=False):
        order = Order(Decision.UPHELD, "The claim holds.", remedies=remedies, overturns=overturns)
        rule(self.store, table.game, dispute, order, None, Stamp("Judge", judge=True))
