"""The rules pages, drawn from each game's catalogue."""

import re
from collections import Counter
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from markupsafe import Markup, escape

from adjudicator.engine.catalogue import Catalogue, Option, Rule
from adjudicator.services.games import search_words
from domain.core.verdict import Authority
from web.http.catalogues import catalogue_of, catalogues
from web.http.guard import Need, allow

blueprint = Blueprint("rules", __name__)

_NOTATION = re.compile(r"`([^`]{1,60})`")


@blueprint.app_template_filter()
def prose(text: str) -> Markup:
    """The catalogue and the referee put words of the notation in backticks."""
    return Markup(_NOTATION.sub(r"<code>\1</code>", str(escape(text))))


@blueprint.app_template_global()
def authority_of(game: str, rule: str) -> Authority | None:
    """None for a rule that a stored game cites and today's catalogue lacks."""
    found = catalogue_of(game).rules.get(rule)
    return found.authority if found else None


@dataclass(frozen=True)
class Entry:
    """A rule as its page shows it. The page's script searches the same `words` as the server."""

    rule: Rule
    options: list[Option]

    @property
    def words(self) -> str:
        rule = self.rule
        texts = [rule.id, rule.topic, rule.says, rule.source, *(clause.says for clause in rule.clauses)]
        for option in self.options:
            texts += (option.name, option.question, *option.answers.values())
        return " ".join(dict.fromkeys(search_words(" ".join(texts))))

    @property
    def authorities(self) -> list[Authority]:
        return [self.rule.authority, *(clause.authority for clause in self.rule.clauses)]

    def matches(self, search: str, authority: str) -> bool:
        words = self.words
        return all(word in words for word in search_words(search)) and authority in ("", *self.authorities)


def entries_of(catalogue: Catalogue) -> list[Entry]:
    return [Entry(rule, catalogue.options_of(rule.id)) for rule in catalogue.rules.values()]


def _counts(catalogue: Catalogue) -> Counter[Authority]:
    return Counter(rule.authority for rule in catalogue.rules.values())


@blueprint.get("/rules")
@allow(Need.ANYONE)
def index() -> str:
    search = request.args.get("q", "").strip()
    books = [
        (each, _counts(each), [entry for entry in entries_of(each) if search and entry.matches(search, "")])
        for each in catalogues().values()
    ]
    return render_template("questions/rules_index.html", books=books, search=search)


@blueprint.get("/rules/<game>")
@allow(Need.ANYONE)
def page(game: str) -> str:
    catalogue = catalogue_of(game)
    search, authority = request.args.get("q", "").strip(), request.args.get("authority", "")
    entries = entries_of(catalogue)
    topics: dict[str, list[Entry]] = {}
    for entry in entries:
        topics.setdefault(entry.rule.topic, []).append(entry)
    return render_template(
        "questions/rules.html",
        catalogue=catalogue,
        catalogues=catalogues(),
        counts=_counts(catalogue),
        topics=topics,
        found={entry.rule.id for entry in entries if entry.matches(search, authority)},
        search=search,
        authority=authority,
    )
