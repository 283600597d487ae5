"""The events of a tournament as a whole: its terms, its people and its rounds."""

from msgspec.structs import replace

from domain.core.events import Event
from domain.tournament.aggregate import Clock, Entrant, Penalty, Reading, Round, Tournament
from domain.tournament.terms import Conditions, Terms


class TournamentCreated(Event, frozen=True):
    topic = "tournament.created"

    terms: Terms

    def apply(self, tournament: Tournament) -> None:
        tournament.terms, tournament.created = self.terms, self.time


class TermsAmended(Event, frozen=True):
    topic = "tournament.terms-amended"

    terms: Terms

    def apply(self, tournament: Tournament) -> None:
        tournament.terms = self.terms


class TournamentFinished(Event, frozen=True):
    topic = "tournament.finished"

    def apply(self, tournament: Tournament) -> None:
        tournament.finished = True


class TournamentReopened(Event, frozen=True):
    topic = "tournament.reopened"

    def apply(self, tournament: Tournament) -> None:
        tournament.finished = False


class EntrantEntered(Event, frozen=True):
    topic = "tournament.entrant-entered"

    entrant: str
    name: str

    def apply(self, tournament: Tournament) -> None:
        tournament.entrants[self.entrant] = Entrant(self.entrant, self.name, tournament.last_round + 1)


class EntrantRenamed(Event, frozen=True):
    topic = "tournament.entrant-renamed"

    entrant: str
    name: str

    def apply(self, tournament: Tournament) -> None:
        tournament.entrants[self.entrant] = replace(tournament.entrants[self.entrant], name=self.name)


class EntrantWithdrew(Event, frozen=True):
    topic = "tournament.entrant-withdrew"

    entrant: str

    def apply(self, tournament: Tournament) -> None:
        tournament.entrants[self.entrant] = replace(tournament.entrants[self.entrant], withdrawn=True)


class EntrantReturned(Event, frozen=True):
    topic = "tournament.entrant-returned"

    entrant: str

    def apply(self, tournament: Tournament) -> None:
        tournament.entrants[self.entrant] = replace(tournament.entrants[self.entrant], withdrawn=False)


class JudgeAppointed(Event, frozen=True):
    topic = "tournament.judge-appointed"

    name: str

    def apply(self, tournament: Tournament) -> None:
        tournament.judges.append(self.name)


class JudgeReleased(Event, frozen=True):
    topic = "tournament.judge-released"

    name: str

    def apply(self, tournament: Tournament) -> None:
        tournament.judges.remove(self.name)


class PenaltyGiven(Event, frozen=True):
    topic = "tournament.penalty-given"

    penalty: str
    entrant: str
    points: str
    reason: str

    def apply(self, tournament: Tournament) -> None:
        tournament.penalties[self.penalty] = Penalty(
            self.penalty, self.entrant, self.points, self.reason, self.author, self.time
        )


class PenaltyLifted(Event, frozen=True):
    topic = "tournament.penalty-lifted"

    penalty: str

    def apply(self, tournament: Tournament) -> None:
        tournament.penalties[self.penalty] = replace(tournament.penalties[self.penalty], lifted=True)


class ReadingAdoptedForLaterRounds(Event, frozen=True):
    topic = "tournament.reading-adopted"

    option: str
    value: str
    reason: str

    def apply(self, tournament: Tournament) -> None:
        terms = tournament.terms
        options = tuple(sorted((dict(terms.conditions.options) | {self.option: self.value}).items()))
        tournament.terms = replace(terms, conditions=replace(terms.conditions, options=options))
        tournament.readings.append(
            Reading(self.option, self.value, tournament.last_round + 1, self.reason, self.author, self.time)
        )


class RoundOpened(Event, frozen=True):
    """Its tables follow, and are stored with it."""

    topic = "tournament.round-opened"

    round: int
    conditions: Conditions
    berger: bool = False

    def apply(self, tournament: Tournament) -> None:
        tournament.rounds[self.round] = Round(self.round, self.conditions, berger=self.berger)


class RoundCancelled(Event, frozen=True):
    topic = "tournament.round-cancelled"

    round: int

    def apply(self, tournament: Tournament) -> None:
        del tournament.rounds[self.round]
        for table in tournament.tables_in(self.round):
            tournament.clear_table((table.round, table.number))


class ClockSet(Event, frozen=True):
    """Starting, stopping and adding time are all this."""

    topic = "tournament.clock-set"

    round: int
    seconds: int
    running: bool

    def apply(self, tournament: Tournament) -> None:
        clock = Clock(self.seconds, self.time if self.running else "")
        tournament.rounds[self.round] = replace(tournament.rounds[self.round], clock=clock)


class TimeCalled(Event, frozen=True):
    topic = "tournament.time-called"

    round: int
    seconds_left: int = 0

    def apply(self, tournament: Tournament) -> None:
        round_ = tournament.rounds[self.round]
        stopped = round_.clock and Clock(self.seconds_left)
        tournament.rounds[self.round] = replace(
            round_, clock=Clock(0), time_called=self.time, clock_before_call=stopped
        )


class TimeCallTakenBack(Event, frozen=True):
    topic = "tournament.time-call-taken-back"

    round: int

    def apply(self, tournament: Tournament) -> None:
        round_ = tournament.rounds[self.round]
        tournament.rounds[self.round] = replace(round_, clock=round_.clock_before_call, time_called="")


class ByeRequested(Event, frozen=True):
    """For a round that is not paired yet. Empty `points` withdraw the request."""

    topic = "tournament.bye-requested"

    round: int
    entrant: str
    points: str

    def apply(self, tournament: Tournament) -> None:
        if self.points:
            tournament.requested_byes[self.round, self.entrant] = self.points
        else:
            tournament.requested_byes.pop((self.round, self.entrant), None)
