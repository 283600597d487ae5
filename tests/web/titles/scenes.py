"""Scenes to draw, and what was drawn as a tree to search."""

from xml.etree import ElementTree

from adjudicator.titles.records import check
from web.drawing.view import Scene
from web.titles import view_of


def scenes(record):
    report = check(record)
    options = report.require_readable()
    return [Scene(report.timeline, n, options, "/steps/{}".format) for n in range(report.timeline.last + 1)]


def board(scene):
    return ElementTree.fromstring(view_of(scene.timeline.game).board(scene))


def panel(scene):
    return ElementTree.fromstring(view_of(scene.timeline.game).panel(scene))


def having(tree, *classes):
    return [node for node in tree.iter() if set(classes) <= set(node.get("class", "").split())]


def target(tree, name):
    (node,) = [node for node in tree.iter() if node.get("data-target") == name]
    return node


def questions(tree):
    return {node.get("data-why") for node in tree.iter()} - {None}


def words(node):
    return " ".join(" ".join(node.itertext()).split())
