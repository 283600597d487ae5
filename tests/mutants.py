"""Mutation testing of one game's rules: `python -m tests.mutants GAME [--sample N] [--seed S] [--only TEXT]`.

The mutations are mutmut's, but for those of a message's wording. Its runner starts pytest anew for each, so
we run them ourselves: a forked process swaps the function's code and runs the tests that reach that line.
"""

import argparse
import gc
import os
import signal
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from types import CodeType, FunctionType
from typing import NamedTuple

import libcst as cst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

from domain.titles import GAMES

ROOT = Path(__file__).parent.parent
# What tells of a game, offers its choices or plays it, and judges nothing; and what runs only on import.
OTHER_FILES = (
    *("notes", "asking", "review", "why", "box", "simulation", "dialogues", "duties", "sightings"),
    *("catalogue", "rules.py", "base_rules", "expansion_rules"),
)
OTHER_FUNCTIONS = (
    *("offer", "targets", "candidates", "rolling", "choice", "choices", "attempts", "sightings", "layout"),
    *("absence", "describe", "figures"),
)
# These play whole games, which takes too long for each mutant.
SLOW_TESTS = ("blurring", "examples", "games", "odd_play", "under_any")
WORDING = ("text", "message", "then", "label", "reason", "what")
SECONDS_FOR_A_MUTANT = 5


class Mutant(NamedTuple):
    path: Path
    owner: str
    function: cst.FunctionDef
    line: int
    before: cst.CSTNode
    after: cst.CSTNode

    def code(self):
        """Compiled within a class if it is a method, so that `super()` finds it."""
        function = self.function.deep_replace(self.before, self.after).with_changes(decorators=[])
        body = cst.ClassDef(cst.Name(self.owner), cst.IndentedBlock([function])) if self.owner else function
        code = compile(cst.Module([body]).code, str(self.path), "exec")
        for name in filter(None, (self.owner, function.name.value)):
            code = next(one for one in code.co_consts if isinstance(one, CodeType) and one.co_name == name)
        return code

    def __str__(self):
        before, after = (" ".join(cst.Module([]).code_for_node(n).split()) for n in (self.before, self.after))
        same = next((at for at, pair in enumerate(zip(before, after, strict=False)) if len(set(pair)) > 1), 0)
        start = max(0, same - 15)
        return f"{self.path.name}:{self.line} {before[start:][:50]}  ->  {after[start:][:50]}"


def is_wording(node):
    if isinstance(node, cst.Arg):
        return is_wording(node.value)
    if isinstance(node, cst.Assign):
        return is_wording(node.targets[0].target)
    return (
        isinstance(node, cst.FormattedString | cst.ConcatenatedString | cst.Raise)
        or (isinstance(node, cst.SimpleString) and " " in node.value)
        or (isinstance(node, cst.Name) and node.value in WORDING)
    )


def mutations(node):
    if is_wording(node) or isinstance(node, cst.Annotation):
        return
    for kind, *_, operator in mutation_operators:
        for after in operator(node) if isinstance(node, kind) else ():
            kept = set(map(id, after.children))
            changed = [child for child in node.children if id(child) not in kept]
            if not (changed and is_wording(changed[0])):
                yield node, after
    for child in node.children:
        yield from mutations(child)


def mutants_of(path):
    wrapper = MetadataWrapper(cst.parse_module(path.read_text(encoding="utf-8")))
    places = wrapper.resolve(PositionProvider)
    for top in wrapper.module.body:
        owner = top.name.value if isinstance(top, cst.ClassDef) else ""
        for function in top.body.body if owner else [top]:
            if isinstance(function, cst.FunctionDef) and function.name.value not in OTHER_FUNCTIONS:
                for before, after in mutations(function.body):
                    yield Mutant(path, owner, function, places[before].start.line, before, after)


class Hunt:
    """A pytest plugin that runs the tests once to see what each reaches, and then against each mutant."""

    def __init__(self, mutants):
        self.mutants = mutants
        self.files = {str(mutant.path) for mutant in mutants}
        self.reaching = defaultdict(dict)
        self.survivors = []

    def pytest_runtestloop(self, session):
        for item in session.items:
            needs_fixtures = set(item.fixturenames) - set(arguments(item))
            if not needs_fixtures and not self.trace(item):
                raise SystemExit(f"{item.nodeid} fails with no mutant.")
        everything = gc.get_objects()
        functions = {
            (one.__code__.co_filename, one.__code__.co_qualname): one
            for one in everything
            if type(one) is FunctionType
        }
        caches = [one for one in everything if type(one).__name__ == "_lru_cache_wrapper"]
        for cache in caches:
            if getattr(cache, "__module__", "").startswith("adjudicator.titles"):
                cache.cache_clear()
        gc.freeze()
        for mutant in self.mutants:
            name = ".".join(filter(None, (mutant.owner, mutant.function.name.value)))
            if self.survives(mutant, functions[str(mutant.path), name]):
                self.survivors.append(mutant)
                print(mutant, flush=True)
        return True

    def trace(self, item):
        def line(frame, event, arg):
            self.reaching[frame.f_code.co_filename, frame.f_lineno][item] = None
            return line

        sys.settrace(lambda frame, event, arg: line if frame.f_code.co_filename in self.files else None)
        try:
            return passes(item)
        finally:
            sys.settrace(None)

    def survives(self, mutant, function):
        # A statement of several lines may report only one of them.
        near = (self.reaching.get((str(mutant.path), mutant.line + step)) for step in (0, 1, -1))
        items = list(next(filter(None, near), ()))
        code = mutant.code()
        if code.co_freevars != function.__code__.co_freevars:
            code = code.replace(co_freevars=function.__code__.co_freevars)
        if child := os.fork():
            return os.waitpid(child, 0)[1] == 0
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_MUTANT)
        function.__code__ = code
        Random(0).shuffle(items)
        os._exit(not all(map(passes, items)))


def arguments(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def passes(item):
    try:
        item.function(**arguments(item))
    except (Exception, pytest.fail.Exception):
        return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--sample", type=int, help="try only so many mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="only the files whose path holds this")
    args = parser.parse_args()

    folder = ROOT / "adjudicator" / "titles" / args.game
    paths = [
        p for p in sorted(folder.rglob("*.py")) if not str(p.relative_to(folder)).startswith(OTHER_FILES)
    ]
    every = [mutant for path in paths if args.only in str(path) for mutant in mutants_of(path)]
    drawn = Random(args.seed).sample(range(len(every)), min(args.sample or len(every), len(every)))
    hunt = Hunt([every[at] for at in sorted(drawn)])

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    tests = ROOT / "tests" / "adjudicator" / "titles"
    chosen = f"{args.game} and not ({' or '.join(SLOW_TESTS)})"
    flags = ["--noconftest", "--assert=plain", "--tb=no", "--capture=no", "-qq", "-p", "no:cacheprovider"]
    if pytest.main([str(tests / "test_cases.py"), str(tests / args.game), "-k", chosen, *flags], [hunt]):
        raise SystemExit("The tests could not be run.")

    tried, alive = (
        Counter(str(m.path.relative_to(folder)) for m in ms) for ms in (hunt.mutants, hunt.survivors)
    )
    for name, count in tried.items():
        print(f"{name:28} {count - alive[name]:4} of {count:4} killed")
    print(f"{1 - alive.total() / tried.total():.1%} killed: {tried.total()} tried of {len(every)}.")


if __name__ == "__main__":
    main()
