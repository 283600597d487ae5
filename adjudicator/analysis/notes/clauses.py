"""Segments to clauses: who does what, with what the writer left out taken from what came before."""

from dataclasses import replace
from typing import Any

from adjudicator.analysis.notes import attaching, events, subjects
from adjudicator.analysis.notes.moods import MAYBE, RETOLD
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.references import Thread
from adjudicator.analysis.notes.segments import NEAR, NOUNS, Segment
from adjudicator.analysis.notes.strange_verbs import dice_follow, has_strange_verb
from adjudicator.engine.phrasing import MENTIONS, Clause, Dialect, Kind, Token


class ClauseReader:
    """Reads one passage."""

    def __init__(self, dialect: Dialect[Any], thread: Thread) -> None:
        self.dialect, self.thread = dialect, thread
        self.phrases: list[Phrase] = []
        self.last: Phrase | None = None
        # Subjects that wait for their verb, and whether this passage has named any.
        self.waiting: list[Token] = []
        self.named = bool(thread.namesake)
        # The subjects that it names as a label does: "Scout: …".
        self.labelled: list[Token] = []
        # The sentence whose subject is nobody in the game.
        self.stranger = -1
        self.label: Token | None = None
        self.card = ""
        # What told the latest clause's dice.
        self._rolled: Segment | None = None

    def read(self, segments: list[Segment]) -> list[Phrase]:
        stranger = self.stranger
        for at, segment in enumerate(segments):
            self._take_turn(segment)
            if not segment.bracketed and segment.joined_by(")"):
                # Whoever a bracket spoke of, the sentence goes on about its own subject.
                self.stranger = stranger
            if segment.tokens:
                self._read(segment, segments[max(0, at - NEAR) : at], segments[at + 1 : at + 1 + NEAR])
            stranger = stranger if segment.bracketed else self.stranger
        if self.waiting and all(phrase.leads_in for phrase in self.phrases):
            self.thread.is_headed = True
        return self.phrases

    def _take_turn(self, segment: Segment) -> None:
        turn, opens = next(iter(segment.of(Kind.TURN)), None), segment.opens_turn
        if not turn or segment.bracketed:
            return
        if segment.closes_turn:
            self.phrases.append(Phrase(turn.start, turn.start, turn=turn.value, closes=True))
            self.thread.begin_turn()
            segment.tokens = []
        elif segment.dates:
            mood = "" if opens else MAYBE
            self.phrases.append(Phrase(turn.start, turn.start, None, mood, turn.value, segment=segment))
            self.waiting, self.last, self.named = [], None, bool(self.thread.namesake)
            self.thread.begin_turn()
            at = segment.tokens.index(turn)
            if not any(each.kind is Kind.BE for each in segment.tokens[at + 1 : at + 2]):
                del segment.tokens[0 if opens else at : at + 1]

    def _read(self, segment: Segment, earlier: list[Segment], later: list[Segment]) -> None:
        tokens = segment.tokens
        phrase = Phrase(tokens[0].start, tokens[-1].end, None, segment.mood, segment=segment)
        phrase.strange = segment.says(Kind.UNKNOWN)
        phrase.before, phrase.after = (
            [each for each in side if each.sentence == segment.sentence] for side in (earlier, later)
        )
        at = len(self.phrases)
        is_bare = bool(self.phrases and self.phrases[-1].turn) and events.is_bare(segment, later)
        if is_bare or (not self.thread.has_acted and events.tells_the_way(phrase)):
            titles = [token for each in phrase.before for token in each.of(Kind.QUOTE)]
            phrase.clause, phrase.mood = Clause([], "event", head=[*titles, *tokens]), ""
            phrase.strange, phrase.before = False, []
            self.last = None if segment.bracketed else phrase
        elif title := attaching.card_played(segment):
            self._play_card(title, segment)
            phrase.leads_in = True
        elif not self.waiting and subjects.is_label(segment, later):
            self.label, phrase.leads_in = segment.verb, True
        elif self._is_subject_alone(segment, later):
            self.waiting = self._with_waiting(segment, segment.of(Kind.PIECE) or segment.of(*MENTIONS))
            self.thread.take_up(self.waiting)
            self.thread.note(segment)
            self.named, self.labelled, phrase.leads_in = True, self.waiting, True
        elif self._extends(segment, phrase, later):
            self.thread.note(segment)
            if not phrase.strange or segment.says(Kind.NUMBER):
                return
        elif self._is_clause(segment):
            phrase.clause = self._clause(segment, phrase, later)
            is_earlier = bool(self._previous(segment)) and _tells_of_earlier(segment)
            if self.last and is_earlier:
                at = self.phrases.index(self.last)
            # In "throws after pulling the pin (6)" the die is the throw's.
            interrupts = is_earlier and phrase.clause.act not in (*self.dialect.rolled, *self.dialect.moving)
            if not (interrupts or (phrase.bracketed and phrase.mood)):
                self.last = phrase
            self.thread.note(segment)
        else:
            phrase.leads_in = len(tokens) == 1 and not segment.telling and bool(later)
            person = tokens[0].kind is Kind.UNKNOWN and tokens[0].value.istitle() and len(tokens) > 1
            if tokens[-1].kind is Kind.UNKNOWN:
                # "a player who moves"
                self.thread.antecedent = None
            if person or segment.mood == "aside":
                self.stranger = segment.sentence
            if not self.waiting and subjects.may_be_a_name(segment, later, opening=not self.phrases):
                self.thread.lose()
                self.stranger = segment.sentence
        self.phrases.insert(at, phrase)

    def _play_card(self, title: str, segment: Segment) -> None:
        """It goes with the deed before it in its sentence, or else with the next."""
        previous = self._previous(segment)
        if named := segment.of(Kind.PIECE):
            self.thread.take_up(named)
            self.named = True
        if previous and not named and not segment.joined_by("and", "then"):
            previous.card = title
        else:
            self.card = title

    def _previous(self, segment: Segment) -> Clause | None:
        return self.last.clause if self.last and self.last.sentence == segment.sentence else None

    def _with_waiting(self, segment: Segment, named: list[Token]) -> list[Token]:
        waiting = self.waiting if segment.joined_by("and", ",", "/") else []
        if not segment.joined_by("and") and any(token.kind is Kind.PIECE for token in named):
            # "US / us1 fires": that was his side.
            waiting = [token for token in waiting if token.value != "all"]
        # "Scout, who", "Scout, he"
        again: tuple[str, ...] = ("who", "he") if segment.joined_by(",") else ("who",)
        again += tuple(token.value for token in waiting)
        return [*waiting, *(self.thread.subject(t) for t in named if not (waiting and t.value in again))]

    def _is_subject_alone(self, segment: Segment, later: list[Segment]) -> bool:
        """ "Scout:", or the first of "Scout and Butcher go"."""
        # "ev: E", whatever the pieces' initials.
        event = self.last and self.last.clause
        if event and event.act == "event" and (not event.tokens or events.tells_more(event, segment)):
            return False
        if segment.bracketed:
            return subjects.names_the_subject(segment, later, self.thread.actors)
        if not subjects.is_only_names(segment) or self._is_prop(segment):
            return False
        ends = not later or (self.waiting and later[0].joined_by(",") and not later[0].leads_with(*MENTIONS))
        if self.named and ends and segment.telling[0].value not in self.thread.actors:
            return False
        previous = self._previous(segment)
        return (
            not previous
            or bool(self.waiting)
            or subjects.names_start_anew(self.dialect, previous, segment, later)
        )

    def _is_prop(self, segment: Segment) -> bool:
        """ "Office, plans ✓, Gate"."""
        words = [
            t for t in segment.tokens if t.kind is Kind.PIECE or (t.word.isalnum() and t.word != "objective")
        ]
        if [token.word for token in words[:1]] in (["does"], ["did"]):
            return [token.value in self.thread.props for token in words[1:]] == [True]
        return [token.value in self.thread.props and not token.article for token in words] == [True]

    def _is_clause(self, segment: Segment) -> bool:
        # "Scout, the boldest of them, went", "Scout, still in the Hall, fired"
        describes = segment.leads_with(Kind.UNKNOWN) or segment.tokens[0].word == "still"
        if self.waiting and describes and segment.joined_by(",") and not segment.of(Kind.ACT, Kind.NUMBER):
            return False
        # "to C6, away from the gas at D10"
        if segment.telling[:1] and segment.telling[0].value == "near" and not segment.of(Kind.ACT, *MENTIONS):
            return False
        last = self._previous(segment)
        if last and attaching.echoes(last, segment):
            return False
        curt = any(
            token.word in ("off", "out", "in", "away") or token.kind in (Kind.NUMBER, Kind.TIMES)
            for token in segment.tokens
        )
        return bool(segment.of(Kind.ACT, Kind.RESULT, *NOUNS)) or (
            (self.named or last is not None or segment.says(Kind.TIMES, "again"))
            and curt
            and not segment.says(Kind.UNKNOWN)
        )

    def _extends(self, segment: Segment, phrase: Phrase, later: list[Segment]) -> bool:
        """Adds dice, results or a missing target to the clause before."""
        last, verb = self.last, segment.verb
        if not last or not (clause := last.clause) or self.waiting:
            return False
        part = 1 + max((token.part for token in clause.tokens), default=0)
        tokens = [replace(token, part=part) for token in segment.tokens]
        alike = last.sentence == segment.sentence and last.mood in (segment.mood, RETOLD)
        alike = (
            alike
            and not segment.joined_by("or")
            # "blows it up (the MP40 goes with it), Hall"
            and (segment.bracketed or not last.bracketed or clause.subjects in ([], self.thread.subjects))
            and not subjects.is_signature(segment, later, self.thread.actors)
        )
        dice = bool(later) and later[0].leads_with_dice
        dice_twice = dice and clause.says(Kind.NUMBER)
        if events.tells_more(clause, segment):
            clause.head += tokens
            phrase.strange = False
        elif alike and events.tells_what_it_brings(clause, segment):
            clause.head += tokens
        elif alike and attaching.completes(self.dialect, clause, segment, dice_follow=dice):
            clause.head += [token for token in tokens if token.kind is not Kind.TIMES]
        elif alike and not dice_twice and attaching.restates(self.dialect, clause, segment):
            # In "2, 4 and 5, and the last shot wounded him" the result follows the dice.
            told = clause.tail if clause.tail and segment.says(Kind.RESULT) else clause.head
            told += [self.thread.referent(token, clause.subjects) for token in tokens]
        elif not segment.mood and attaching.tells_landing(clause, segment):
            clause.tail += [
                Token(Kind.RESULT, "lands", part=part),
                *(t for t in tokens if t.kind is Kind.PLACE),
            ]
            clause.head += [token for token in tokens if token.kind is Kind.NUMBER]
        elif alike and clause.places() and attaching.takes_along(segment, self.thread.led):
            clause.head += [
                replace(token, preposition="with") for token in tokens if token.kind is Kind.PIECE
            ]
        elif alike and attaching.lists_victims(clause, segment):
            clause.tail += [replace(token, part=part - 1) for token in segment.of(*MENTIONS)]
        elif verb and not (segment.article_of(verb) in ("the", "his") and verb.value == clause.act):
            return False
        elif (
            alike
            and not phrase.strange
            and attaching.continues(self.dialect, clause, segment, dice_follow=dice)
        ):
            if segment.joined_by("then"):
                tokens = [replace(token, preposition=token.preposition or "to") for token in tokens]
            clause.head += [self.thread.referent(token, clause.subjects) for token in tokens]
        elif (
            segment.mood in ("", RETOLD, last.mood)
            and len(segment.of(Kind.UNKNOWN)) <= 1 + bool(segment.of(Kind.NUMBER, *MENTIONS))
            and (self._runs_on(segment) or attaching.adds_to_dice(clause, segment))
            and attaching.tells_outcome(self.dialect, clause, segment)
        ):
            told = [token for token in tokens if not attaching.refers_back(clause, token)]
            clause.tail += [self.thread.referent(t, ()) if t.word == "me" else t for t in told]
        else:
            return False
        self._rolled = segment if segment.says(Kind.NUMBER) else self._rolled
        if self.phrases[-1] is last:
            last.end = max(last.end, phrase.end)
        return True

    def _runs_on(self, segment: Segment) -> bool:
        """With the dice so far, in their sentence and not in a bracket after them."""
        dice = self._rolled
        return not dice or (dice.sentence == segment.sentence and segment.bracketed <= dice.bracketed)

    def _clause(self, segment: Segment, phrase: Phrase, later: list[Segment]) -> Clause:
        thread, previous = self.thread, self._previous(segment)
        self._rolled = segment if segment.says(Kind.NUMBER) else None
        named, rest = subjects.split_subjects(self.dialect, segment, thread.actors, opening=not self.named)
        if self._is_prop(segment):
            named, rest = [], segment.of(Kind.PIECE)
        elif subjects.is_object(previous, segment, thread.actors, self.waiting) or (
            self.named and subjects.is_done_to(segment, thread.actors)
        ):
            named, rest = [], segment.tokens
        if any(token.kind is Kind.PLACE and token.value != "there" for token in rest):
            rest = [token for token in rest if token.value != "there" or token.preposition]
        if not named and not segment.verb and len(segment.tokens) != 2:
            # "gas still there" takes nobody there.
            rest = [token for token in rest if token.word != "there" or token.preposition]
        if not named and not self.waiting and subjects.is_signature(segment, later, thread.actors):
            named, later[0].tokens = later[0].tokens, []
        verb = segment.verb or self.label
        clause = Clause([], verb.value, verb.lemma) if verb else Clause([], _state(segment))
        if not verb and has_strange_verb(segment, rest, later):
            phrase.mood = phrase.mood or MAYBE
        elif not verb and previous and previous.act == "be" and [t.value for t in rest[:1]] == ["at"]:
            # "de1 was at G4, fr1 at F4"
            clause.act = "be"
        elif not verb and [t.kind for t in rest] == [Kind.UNKNOWN, Kind.PLACE] and dice_follow(later):
            # "Scout xbow Hall: 4" is no move.
            clause.act = "attack"
        if previous and attaching.lists_an_arrival(previous, segment):
            clause.act = "enter"
        if named:
            aimed_at = {token.value for token in rest}
            they = (
                named[0].value == "they"
                and len(thread.subjects) > 1
                and aimed_at.isdisjoint(t.value for t in thread.subjects)
            )
            if [token.value for token in rest[1:3]] == ["at", "by"]:
                # "shot at by the Germans"
                rest = [*(t for t in thread.subjects if t.value in thread.actors), *rest]
            if named[0].value == "they" and (company := thread.company()):
                they, rest = True, [*rest, *company]
            clause.subjects = thread.subjects if they else self._with_waiting(segment, named)
            self.named = True
        else:
            self._supply_subject(clause, segment, phrase, later)
        self.waiting, clause.card, self.card = [], self.card, ""
        if not named and clause.act in self.dialect.moving and not thread.led:
            # The player speaks: "Moved him to the Hall".
            moved = [t for t in rest if t.value == "him" and not t.preposition and clause.act != "follow"]
            rest = [t for t in rest if t not in moved]
            if moved and clause.subjects:
                word = "she" if moved[0].word == "her" else "he"
                clause.subjects = [thread.subject(replace(moved[0], value="he", word=word))]
        has_thing = segment.says(Kind.THING) or "smoke" in clause.verb
        for token in (each for each in rest if each is not verb):
            # In "fires at fr1 6 he's wounded" it is fr1.
            named_here = token.value in ("he", "him") and clause.objects() and not token.preposition
            clause.head.append(
                token if named_here else thread.referent(token, clause.subjects, has_thing=has_thing)
            )
        if clause.act in ("flee", "exit") and clause.places() and segment.says(Kind.PRONOUN, "who"):
            # "The gas drifts onto fr1, who escapes to B4"
            clause.head += [t for each in phrase.before for t in each.of(Kind.THING) if t.value == "gas"][:1]
        if clause.act == "take" and named and not rest[1:] and any(j.word == "which" for j in segment.joints):
            clause.head += [token for each in phrase.before[-1:] for token in each.of(Kind.THING)[-1:]]
        aim = later[0] if later and later[0].joined_by(",") and not segment.ends_sentence else Segment()
        if clause.act == "same" and [t.kind for t in aim.tokens] == [Kind.PREPOSITION, Kind.PIECE]:
            # "So did de2, at fr2": not at the last man's target.
            clause.head, aim.tokens = [*clause.head, *aim.tokens], []
        thread.complete(clause)
        if any(each.value == "all" for each in named) and clause.act not in (*self.dialect.moving, ""):
            # "We" is mostly the players.
            self.stranger = segment.sentence
        elif clause.subjects and not (
            phrase.unsaid or segment.bracketed or segment.says(Kind.MARK, "nobody")
        ):
            aside = bool(named) and subjects.is_aside(phrase, clause, thread.actors, follows=bool(previous))
            thread.take_up(clause.subjects, aside=aside)
            self.stranger = -1
        if not phrase.mood:
            thread.follow(clause, self.dialect.moving)
        return clause

    def _supply_subject(self, clause: Clause, segment: Segment, phrase: Phrase, later: list[Segment]) -> None:
        verb, previous, thread = segment.verb, self._previous(segment), self.thread
        leads_up = not (previous or segment.ends_sentence) and later[0].leads_with(*MENTIONS)
        if (
            verb
            and (verb.form == "ing" or (segment.joints[-1:] and segment.joints[-1].word == "having"))
            and leads_up
        ):
            clause.subjects = [thread.subject(later[0].telling[0])]
        elif (
            previous
            and previous.act in ("wait", "look")
            and ([joint.value for joint in segment.joints] == ["and"] or clause.act == "save")
        ):
            # "…, Scout stays put and fires" is no aside.
            clause.subjects = previous.subjects
        elif (
            self.stranger == segment.sentence
            or segment.leads_with(Kind.UNKNOWN)
            # "the gas took care of him"
            or (verb and segment.leads_with(Kind.RESULT) and segment.telling[0].article == "the")
            or subjects.is_of_a_place(segment)
            or subjects.is_of_a_number(segment)
        ):
            self.stranger, phrase.by_stranger = segment.sentence, True
            if not segment.bracketed and (
                segment.says(Kind.PLACE) or (verb and verb.form and segment.of(*NOUNS))
            ):
                thread.lose()
        elif not segment.says(Kind.MARK, "nobody"):
            # In "the mortar fires" it is whoever carries it.
            phrase.led_by_thing = (
                subjects.is_of_a_thing(segment) and not self.waiting and not thread.is_headed
            )
            phrase.headed = thread.is_headed or (bool(self.labelled) and self.labelled == thread.subjects)
            has_own_verb = bool(verb) and segment.joined_by(".") and segment.telling[0].article == "the"
            apart = phrase.led_by_thing and bool(verb or segment.joined_by(".", ";"))
            apart = apart and (has_own_verb or not phrase.headed)
            # "The gas rolled 4 and slid south"
            is_of_gas = previous and previous.says(Kind.THING, "gas") and segment.joined_by("and")
            if is_of_gas and self.last and self.last.led_by_thing and self.last.unsaid:
                phrase.led_by_thing = apart = True
            clause.subjects, phrase.unsaid = (
                [] if thread.is_cold else thread.subjects,
                not (self.named or phrase.headed) or apart,
            )
            if not phrase.headed:
                clause.subjects = thread.unless_nearer(clause.subjects, phrase.before)
            if not previous and segment.says(Kind.MARK, "instead"):
                clause.subjects = [thread.with_rivals(each) for each in clause.subjects]
            if previous and not clause.act:
                attaching.carry_over(self.dialect, previous, clause, segment)
                # "escorts the Pilot to the Hall, and from there to the Yard"
                if _goes_on_together(phrase):
                    clause.head += [
                        t for t in previous.head if t.value in thread.led and t.preposition in ("", "with")
                    ]
            elif not (
                previous or self.waiting or thread.namesake or thread.is_headed
            ) and subjects.sets_scene(segment, later):
                phrase.leads_in = True


def _goes_on_together(phrase: Phrase) -> bool:
    segment = phrase.segment
    alone = any(token.word == "own" for token in segment.tokens) or any(
        each.mood for each in phrase.after[:1]
    )
    return segment.says(Kind.PLACE) and not (alone or segment.of(Kind.NUMBER, Kind.UNKNOWN, *MENTIONS))


def _tells_of_earlier(segment: Segment) -> bool:
    """ "after he moved", "(pin first)", "(primed)"; but "after he goes" often means "then"."""
    verb = segment.verb
    if verb and segment.bracketed and any(token.word in ("first", "primed") for token in segment.tokens):
        return True
    return segment.joined_by("after") and not (
        not verb or (verb.form in ("", "s") and segment.of(Kind.PRONOUN))
    )


def _state(segment: Segment) -> str:
    """ "be" or "have", where that is all that it says. "Gets" is no state."""
    states = [token.value for token in segment.of(Kind.BE) if not token.word.startswith("g")]
    return states[0] if states and not segment.of(Kind.RESULT, Kind.NUMBER) else ""
