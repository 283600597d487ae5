"""Players, a judge and an organiser act at random. No player's action alone changes a settled result."""

from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from adjudicator.engine.errors import Conflict, Refused, Unreadable
from adjudicator.services.games.recording import Seen
from adjudicator.services.logging.undoing import undo
from adjudicator.services.tournaments import clock, organising, reporting, seating
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.game.ruling import Correct, LetStand, Manner, SetResult
from domain.tournament.terms import AtTime
from tests.adjudicator.services.tournaments.event import Event

NAMES = st.sampled_from("AB")
RESULTS = ("attacker", "defender", "draw")
LINES = st.sampled_from(
    [*(f"set result {each}" for each in RESULTS), "finish", "set score 14", "turn 2", "turn 3"]
)
FAULTS = (Refused, Unreadable, Conflict)


class Evening(RuleBasedStateMachine):
    """Keeps its own account of what is settled, from what people did, and not from the table's stage."""

    @initialize(at_time=st.sampled_from(AtTime), limit=st.sampled_from([0, 2]))
    def begin(self, at_time, limit):
        self.folder = TemporaryDirectory()
        self.store = Store(self.folder.name)
        self.event = Event(self.store, ["A", "B"], conditions={"at_time": at_time, "turn_limit": limit})
        self.table = self.event.pair("AB", games=True)[0]
        self.event.log(self.table, "turn 1", by="A")
        self.confirmed, self.decided, self.time, self.finished = set(), False, False, False

    def teardown(self):
        if hasattr(self, "store"):
            self.store.close()
            self.folder.cleanup()

    @property
    def result(self):
        return self.event.state(1, 1).result

    @property
    def game(self):
        return self.store.games.get(self.table.game)

    @property
    def settled(self):
        return len(self.confirmed) == 2 or self.decided or self.time or self.finished

    def as_player(self, act):
        """Whether it was taken."""
        settled, before, seen = self.settled, self.result, Seen.of(self.game)
        try:
            act()
        except FAULTS:
            assert (self.result, Seen.of(self.game)) == (before, seen)
            return False
        if settled:
            assert Seen.of(self.game) == seen and before in (None, self.result)
        if before not in (None, self.result) or Seen.of(self.game).revision != seen.revision:
            self.confirmed = set()
        return True

    def as_judge(self, act):
        was_settled, before = self.settled and not (self.time or self.finished), self.result
        with suppress(*FAULTS):
            act()
            if self.result != before:
                self.confirmed, self.decided = set(), was_settled and bool(self.result)
            return True

    @rule(name=NAMES, line=LINES)
    def log(self, name, line):
        before = self.result
        if self.as_player(lambda: self.event.log(self.table, line, by=name)):
            assert self.result in (None, before) or not line.startswith("set result")
            self.confirmed = self.confirmed if self.result == before and before else set()

    @rule(name=NAMES)
    def take_back(self, name):
        if self.game.timeline.last > 1:
            self.as_player(lambda: undo(self.store, self.table.game, Seen.of(self.game), Stamp(name)))

    @rule(names=st.sampled_from(["A", "B", "AB"]))
    def confirm(self, names):
        for name in names:
            if self.as_player(partial(self.event.confirm, self.table, name)):
                self.confirmed.add(name)

    @rule(name=NAMES)
    def concede(self, name):
        self.decided |= self.as_player(
            lambda: self.event.do(reporting.concede, (1, 1), self.event.entrant(name))
        )

    @rule()
    def dispute(self):
        if not self.game.open_disputes:
            assert self.as_player(lambda: self.event.dispute(self.table))

    @rule(remedy=st.sampled_from([LetStand(), *map(SetResult, RESULTS), "finish"]))
    def give_a_ruling(self, remedy):
        for dispute in self.game.open_disputes:
            chosen = Correct(self.game.last_step, remedy, Manner.INSERT) if remedy == "finish" else remedy
            if self.as_judge(partial(self.event.rule, self.table, dispute.id, chosen)) and isinstance(
                remedy, SetResult
            ):
                assert self.result.marks[0] == ("win", "loss", "draw")[RESULTS.index(remedy.result)]
                self.decided = True

    @rule(line=LINES)
    def log_as_judge(self, line):
        self.as_judge(lambda: self.event.log(self.table, f"{line} # As I saw it."))

    @rule(result=st.sampled_from(["first-wins", "second-forfeits", "abandoned"]))
    def enter(self, result):
        if self.as_judge(lambda: self.event.enter(self.table, result, reason="Seen.")):
            self.decided = True

    @rule()
    def agree(self):
        if self.as_judge(lambda: self.event.do(reporting.agree, (1, 1), self.event.state(1, 1).fingerprint)):
            self.decided = True

    @rule()
    def withdraw_the_entry(self):
        if self.event.state(1, 1).table.entry and self.as_judge(
            lambda: self.event.do(reporting.withdraw_entry, (1, 1))
        ):
            self.confirmed, self.decided = set(), False

    @rule()
    def call_time_or_resume(self):
        if self.as_judge(lambda: self.event.do(clock.take_back_call if self.time else clock.call_time, 1)):
            self.time = not self.time

    @rule()
    def finish_or_reopen(self):
        if self.as_judge(lambda: self.event.do(organising.reopen if self.finished else organising.finish)):
            self.finished = not self.finished

    @rule()
    def swap_sides(self):
        assert not self.as_judge(lambda: self.event.do(seating.swap, 1, "e1", "e2"))


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=30, stateful_step_count=30, derandomize=True, deadline=None, database=None
)
