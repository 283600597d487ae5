"""How well and how fast questions in plain words are answered.

`python -m tests.benchmarks.asking FILE [--misses]` scores any file laid out as those of fixtures/questions.
Both of those are model-labelled. `kept.tsv` stays out of tuning: never write a phrasing from its misses.
"""

import csv
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from adjudicator.analysis.asking import find_rules, prepare
from adjudicator.store import Store
from tests.benchmarks.measuring import Row, ms, percentile, seconds
from web.app import create_app

QUESTIONS = Path(__file__).parents[2] / "fixtures" / "questions"


def read(path):
    """Each question's game, words and right rules; no rules for one that is marked `-`."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        lines = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(line["game"], line["question"], set(line["rules"].split()) - {"-"}) for line in lines]


@dataclass
class Score:
    asked: int = 0
    first: int = 0
    in_three: int = 0
    off_topic: int = 0
    silent: int = 0
    misses: list = field(default_factory=list)

    def __str__(self):
        return (
            f"first {self.first}/{self.asked} ({self.first / self.asked:.1%}), "
            f"in three {self.in_three}/{self.asked} ({self.in_three / self.asked:.1%}), "
            f"nothing for {self.silent}/{self.off_topic} off-topic"
        )


def score(path):
    total = Score()
    for game, question, right in read(path):
        found = [entry.rule.id for entry in find_rules(question, game)]
        good = bool(right.intersection(found[:1])) if right else not found
        if right:
            total.asked += 1
            total.first += good
            total.in_three += bool(right.intersection(found[:3]))
        else:
            total.off_topic += 1
            total.silent += good
        if not good:
            total.misses.append(
                f"{question} | wanted {' '.join(sorted(right)) or '-'} | got {' '.join(found[:3])}"
            )
    return total


def rows(folder):
    prepare()
    kept = score(QUESTIONS / "kept.tsv")
    met = (
        kept.first >= 0.8 * kept.asked
        and kept.in_three >= 0.95 * kept.asked
        and kept.silent == kept.off_topic
    )
    yield Row("Questions kept out of tuning", str(kept), "none", "80%, 95% and all", met)
    with Store(folder) as store:
        client = create_app(store).test_client()
        questions = read(QUESTIONS / "kept.tsv")

        def ask(address, question, visitor):
            answer = client.get(address, query_string={"q": question}, environ_base={"REMOTE_ADDR": visitor})
            assert answer.status_code == 200

        for what, address in (("the API", "/api/rules/{}/ask"), ("the page, with its board", "/rules/{}")):
            times = [
                seconds(partial(ask, address.format(game), question, f"192.0.2.{number % 250}"))
                for number, (game, question, _) in enumerate(questions)
            ]
            slow = percentile(times, 0.95)
            yield Row(f"A question through {what}", f"95% in {ms(slow)}", "none", "50 ms", slow < 0.05)


if __name__ == "__main__":
    result = score(sys.argv[1])
    print(*(result.misses if "--misses" in sys.argv else ()), result, sep="\n")
