"""Small records to ask about."""

from adjudicator.analysis.causes import why
from adjudicator.services.games.exchange import import_record
from adjudicator.titles.records import check

DEPOT = """\
terrain Depot
tile Gate small outdoor
tile Lane small outdoor
tile Field large outdoor
tile Hut small indoor
link Gate east Lane
link Lane east Field
link Field east Hut
"""

BLAST = f"""\
Game: sabotage
Title: The blast
{DEPOT}
nest at Hut
commando Scout at Gate stealthy
commando Medic
goliath g1 at Lane
enemy operator mauser at Hut

turn 1
event west
reinforcements
movement
g1 move Gate
Scout check roll 2
expect Scout visible
shooting
g1 explode
end
"""

SMOKE = f"""\
Game: sabotage
Title: Through smoke
weapon colt dice 1 silent
{DEPOT}
smoke at Field
commando Scout at Lane with colt
enemy guard mauser at Field

turn 1
Scout shoot Field with colt roll 3  # or was it a hit?
"""

GAS = f"""\
Game: sabotage
weapon colt dice 1 silent
{DEPOT}
commando Scout at Gate with colt
barrel drum at Lane
enemy bare mauser at Lane
enemy hooded mp40 masked at Lane

turn 1
Scout shoot Lane with colt roll 5 hit drum
"""

MELEE = """\
Game: trenches
Title: Hand to hand
map 9 by 9
german de1 at G5 with mp18
french fr1 at F5 with rifle

turn 3
fr1 fight de1 roll 8 vs 3
"""


def judged(record):
    report = check(record)
    return report.timeline, report.require_readable()


def explain(record, statement, number=None):
    return why(*judged(record), statement, number)


def store_record(store, record):
    return import_record(store, record).game
