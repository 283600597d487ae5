"""Constructed records to review."""

import adjudicator
from adjudicator.titles.examples import examples

DEPOT = """Game: sabotage
Title: The depot
terrain Depot
tile Gate small outdoor
tile Lane medium outdoor
tile Hut small indoor
link Gate east Lane
link Gate south Hut
trapdoor at Gate
weapon sten dice 3
weapon colt dice 1 silent
objective Safe at Hut use
commando Scout at Gate with sten colt
"""
FIELD = """Game: trenches
map 8 by 8
french fr1 at A1 with rifle grenade
german de1 at D1 with rifle
german de2 at A3 with mp18
"""


def lines(setup, *steps):
    return setup + "\n".join(steps) + "\n"


def reviewed(setup, *steps):
    return adjudicator.review(lines(setup, *steps))


def example(title):
    return next(each.text for each in examples() if title in each.text)


def luck_of(review, side):
    return next(luck for luck in review.luck if luck.side == side)
