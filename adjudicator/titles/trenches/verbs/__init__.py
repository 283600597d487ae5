"""Each kind of line, in the order in which they are offered."""

from adjudicator.engine.ruleset import Verbs
from adjudicator.titles.trenches.verbs.arrive import Arrive
from adjudicator.titles.trenches.verbs.burst import Burst
from adjudicator.titles.trenches.verbs.cut import Cut
from adjudicator.titles.trenches.verbs.drift import Drift
from adjudicator.titles.trenches.verbs.event import DrawEvent
from adjudicator.titles.trenches.verbs.fight import Fight
from adjudicator.titles.trenches.verbs.fire import Fire
from adjudicator.titles.trenches.verbs.flare import Flare
from adjudicator.titles.trenches.verbs.flee import Flee
from adjudicator.titles.trenches.verbs.launch import Launch
from adjudicator.titles.trenches.verbs.leave import Leave
from adjudicator.titles.trenches.verbs.move import Move
from adjudicator.titles.trenches.verbs.photograph import Photograph
from adjudicator.titles.trenches.verbs.prime import Prime
from adjudicator.titles.trenches.verbs.reinforce import Reinforce
from adjudicator.titles.trenches.verbs.reload import Reload
from adjudicator.titles.trenches.verbs.take import Take
from adjudicator.titles.trenches.verbs.throw import Throw
from adjudicator.titles.trenches.verbs.throw_back import ThrowBack
from adjudicator.titles.trenches.verbs.turn import End, Finish, Turn

OF_THE_TABLE: Verbs = (Reinforce, Arrive, Drift, DrawEvent, Turn, End, Finish)
OF_A_MAN: Verbs = (
    *(Fire, Burst, Fight, Prime, Throw, Launch, Reload, Cut, Take, ThrowBack),
    *(Flare, Photograph, Flee, Move, Leave),
)
