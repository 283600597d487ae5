"""A full log as somebody might write it up afterwards: with whatever `log = memory` lets them leave out."""

from itertools import groupby

from domain.titles.sabotage.piece_facts import PieceLeft, WoundsChanged


def blurred(report, chance):
    """The headers and set-up, and the lines of play. Each record forgets a share of its own."""
    forgets = chance.choice((0.3, 0.7, 1.0))
    writer = _Writer(chance, forgets)
    position = report.timeline.position(0)
    for step in report.steps:
        writer.write(step, position)
        step.apply(position)
    head = ["Game: sabotage", "Option: log = memory", *report.setup.text.split("\n")]
    return head, list(writer.joined())


class _Writer:
    def __init__(self, chance, forgets):
        self.chance, self.forgets = chance, forgets
        self.lines = []

    def forgot(self):
        return self.chance.random() < self.forgets

    def write(self, step, position):
        words = step.text.split()
        actor = position.pieces.get(step.actor)
        if words[0] in ("turn", "set", "loot"):
            self.lines.append(step.text)
        elif actor and actor.is_commando and words[1] != "check":
            self._action(step, words, position)
        elif "shoot" in words:
            self._enemy_shot(step, words, actor)
        elif "explode" in words:
            victims = [name for name in _changed(step, PieceLeft) if position.piece(name).is_friend]
            self.lines.append(f"goliath at {actor.tile} explode hit {' '.join(victims)}")
        elif self.forgot():
            self._vague(words)
        elif words[1:2] == ["move"] and actor:
            self.lines.append(f"{_kind(actor)} at {actor.tile} move {words[2]}")
        else:
            self.lines.append(step.text)

    def _vague(self, words):
        if words in (["reinforcements"], ["enemies", "move"]) and self.chance.random() < 0.3:
            self.lines.append(f"{' '.join(words)} ?")

    def _action(self, step, words, position):
        pieces = position.pieces
        if words[1] in ("knife", "cut", "drive", "blow") and not self.forgot():
            self.lines.append(f"seen {_kind(pieces[words[2]])} at {pieces[words[2]].tile}")
        elif words[1] == "blow":
            self.lines.append(f"seen goliath at {pieces[words[2]].tile}")
        if words[1] in ("drive", "blow"):
            words[2] = f"goliath at {pieces[words[2]].tile}"
        if "roll" in words and self.chance.random() < self.forgets / 2:
            outcome = words.index("hit") if "hit" in words else len(words)
            words[words.index("roll") : outcome] = (
                [] if outcome < len(words) else ["miss"][: self.chance.randrange(2)]
            )
        words = [_kind(pieces[word]) if word in pieces and pieces[word].is_enemy else word for word in words]
        self.lines.append(" ".join(words))

    def _enemy_shot(self, step, words, shooter):
        wounded = _changed(step, WoundsChanged)
        target = words[words.index("shoot") + 1]
        if not wounded and self.forgot():
            return
        hits = min(sum(roll.hits for roll in step.rolls), 3)
        outcome = f"hit {' '.join([target] * hits)}" if hits else "miss"
        alone = words.index("shoot") == 1
        who = f"{_kind(shooter)} at {shooter.tile}" if alone and not self.forgot() else "enemies"
        dice = "" if self.forgot() else " ".join(words[words.index("roll") :])
        self.lines.append(f"{who} shoot {target} {dice} {outcome}")

    def joined(self):
        """Of several moves in a row, only the last place may be remembered."""

        def mover(line):
            words = line.split()
            return words[0] if len(words) == 3 and words[1] == "move" and words[0] != "enemies" else None

        for name, run in groupby(self.lines, mover):
            lines = list(run)
            # Three moves may end next door, and only `?` shows that he did not go straight there.
            last = lines[-1].replace(" move ", " move ? ") if len(lines) > 2 else lines[-1]
            yield from [last] if name and self.forgot() else lines


def _changed(step, kind):
    return [fact.piece for fact in step.facts if isinstance(fact, kind)]


def _kind(piece):
    return f"{piece.kind} masked" if piece.masked else piece.kind
