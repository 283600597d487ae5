"""What the review tells of V-Sabotage: objectives, alarms, losses and the way out."""

from collections.abc import Iterator, Sequence

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.chronicle import (
    Career,
    Chronicler,
    Happening,
    Measure,
    Side,
    named,
    sentence,
    times,
)
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import counted
from adjudicator.titles.sabotage.review_story import COMMANDOS, ENEMY, GAS, merge
from domain.core.facts import Blurred, Fact, ResultReached
from domain.core.judgement import Judgement, Roll
from domain.titles.sabotage import board_facts as board
from domain.titles.sabotage import piece_facts as pieces
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Spared, Unchanged
from domain.titles.sabotage.position import (
    BARREL,
    COMMANDO,
    DESTROY,
    ELIMINATED,
    ENEMIES,
    ESCORT,
    EXITED,
    GOLIATH,
    OBJECTIVE,
    PROTECT,
    UNKNOWN,
    USE,
    SabotagePosition,
)

_SIDES = dict.fromkeys((COMMANDO, ESCORT), COMMANDOS) | dict.fromkeys(ENEMIES, ENEMY)
_KINDS = {"mp40": "MP40", "mauser": "Mauser", GOLIATH: "Goliath", UNKNOWN: "soldier"}
_OUT = "got out"
# A breach of these may have gone either way: too many or too few, nearer or further.
_TWO_EDGED = ("enemy.move", "enemy.sentry", "shoot.dice", "turn.order", "box.limits", "paratrooper.separate")

_OBJECTIVES = Measure("Done", "Objectives", COMMANDOS)
_FRIENDS = Measure("Commandos", "Pieces in play", COMMANDOS)
_ENEMIES = Measure("Enemies", "Pieces in play", ENEMY)
_ALARM = Measure("Alarm", side=ENEMY)


class SabotageChronicler(Chronicler):
    inert = (Spared, Unchanged)

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.sides = {COMMANDOS: Side("commandos", "the commandos"), ENEMY: Side("enemy", "the enemy")}
        self._goals: dict[str, str] = {}
        self._done: set[str] = set()
        self._wounds: dict[str, int] = {}
        self._alarms: set[str] = set()
        # What the record has left open. Such an alarm may have gone off before the line that shows it.
        self._ever_open: set[str] = set()
        self._somebody_is_out = False

    def hear(
        self, fact: Fact, number: int, step: Judgement[Fact], position: SabotagePosition
    ) -> Happening | None:
        match fact:
            case pieces.PieceMoved(piece=name, destination=tile) if tile and not step.aside:
                if fact.rule == UNKNOWN_STEP.id:
                    # It is only taken to be there.
                    return None
                friend = self._side(name) == COMMANDOS
                kind, weight = ("move", 0.2) if friend else ("advance", 0.1)
                return Happening(kind, weight, sentence(fact, f"{name} moves to {tile}."), name, place=tile)
            case pieces.PiecePlaced():
                return self._placed(fact, number, step)
            case pieces.PieceLeft(piece=name) if name in self.named:
                return self._left(fact, number, step)
            case pieces.PieceReturned(piece=name) if name in self.named:
                return self._returned(self.named[name], step)
            case pieces.Attacked(piece=name):
                return self._attacked(fact, step)
            case pieces.Exploded(piece=name) if self._side(name) == ENEMY:
                self._count(step.actor, f"blew up {name}")
                return Happening("blast", 3, sentence(fact), name, name, deed=True)
            case pieces.Exploded(piece=name) if not any(type(f) is pieces.Attacked for f in step.facts):
                self._count(name, "set off a blast")
                return Happening("blast", 2, sentence(fact), name, fact.tile, deed=True)
            case pieces.WoundsChanged():
                return self._wounded(fact)
            case pieces.ConditionChanged(piece=name, critical_since=int()):
                text = sentence(fact, f"{name} is in critical condition.", wary=True)
                return Happening("critical", 5, text, name, name, ENEMY)
            case pieces.StealthChanged(piece=name, visible=True):
                self._count(name, "was seen")
                return Happening("seen", 1, sentence(fact, f"{name} is visible."), name, "", ENEMY)
            case pieces.StealthChanged(piece=name) if step.aside:
                return Happening("hidden", 0.1, f"{name} is stealthy.", name, name, COMMANDOS)
            case pieces.ObjectiveUsed():
                return self._used(fact, number, step)
            case board.AlarmTriggered(terrain=terrain) if terrain not in self._alarms:
                self._alarms.add(terrain)
                if subjects.alarm(terrain) not in self._ever_open:
                    self._count(step.actor, "set off the alarm")
                text, outcome = sentence(fact, f"The alarm is on at {terrain}."), f"the alarm on {terrain}"
                return Happening("alarm", 6, text, "", terrain, ENEMY, outcome)
            case Blurred(about=about):
                self._ever_open.update(about)
            case board.AlarmStopped(terrain=terrain) if terrain in self._alarms:
                self._alarms.remove(terrain)
                self._ever_open.discard(subjects.alarm(terrain))
                self._count(step.actor, "turned the alarm off")
                text = sentence(fact, f"The table takes the alarm on {terrain} to be off.")
                return Happening("silence", 4, text, "", terrain, COMMANDOS)
            case board.NestManned(tile=tile) if fact.text and not step.aside:
                return Happening("nest", 2, sentence(fact), "", tile, ENEMY)
            case board.GasReleased(tile=tile):
                return Happening("gas", 1.5, f"Gas fills {tile}.", tile)
            case board.TerrainLaid(terrain=terrain):
                return Happening("terrain", 3, f"{terrain} is laid out.", terrain, terrain)
            case ResultReached():
                return super().hear(fact, number, step, position)
        return None

    def _side(self, name: str) -> str:
        return career.side if (career := self.named.get(name)) else ""

    def _count(self, name: str, deed: str) -> None:
        if self._side(name) == COMMANDOS:
            self.named[name].deeds[deed] += 1

    def _placed(self, fact: pieces.PiecePlaced, number: int, step: Judgement[Fact]) -> Happening | None:
        name, side = fact.piece, _SIDES.get(fact.kind, "")
        if fact.kind == BARREL:
            self.named.pop(name, None)
            return None
        self.enter(Career(name, _KINDS.get(fact.kind, fact.kind), side, number))
        self._wounds.pop(name, None)
        if fact.kind == OBJECTIVE:
            self._goals[name] = fact.goal
        if side == ENEMY and fact.rule.startswith("reinforce.") and not step.aside:
            return Happening("arrival", 0.3, sentence(fact), name)
        return Happening("placed", 0, "")

    def _left(self, fact: pieces.PieceLeft, number: int, step: Judgement[Fact]) -> Happening:
        name, career = fact.piece, self.named[fact.piece]
        by = self._cause_of(fact, step) if fact.fate == ELIMINATED else ""
        verb = "destroyed" if career.kind == OBJECTIVE else "eliminated"
        text, fate = sentence(fact, f"{name} is {verb}."), f"{verb} by {by}" if by else verb
        if fact.fate == EXITED and career.side == COMMANDOS:
            # A win needs only one of them out.
            weight, fate = 1.2 if self._somebody_is_out else 4, _OUT
            happening = Happening("exit", weight, f"{name} gets out.", name, "", COMMANDOS)
            self._somebody_is_out = True
        elif fact.fate != ELIMINATED:
            happening = Happening("removed", 0, "")
            fate = "used" if career.fate == "used" else "taken off the table"
        elif career.side == COMMANDOS or self._goals.get(name) == PROTECT:
            text = sentence(fact, text, wary=True)
            happening = Happening("loss", 9, text, name, name, ENEMY, f"the loss of {name}")
        elif career.kind == OBJECTIVE:
            wanted = self._goals[name] == DESTROY
            if wanted:
                self._done.add(name)
            favours = COMMANDOS if wanted else "" if name in self._done else ENEMY
            happening = Happening("objective", 7, text, name, name, favours, f"the destruction of {name}")
        elif by == name:
            happening, fate = Happening("spent", 0, ""), "exploded"
        else:
            weight = 2.5 if career.kind == _KINDS[GOLIATH] else 1.3
            happening = Happening("kill", weight, text, name, by, COMMANDOS)
        if by != name and by in self.named:
            self.named[by].victims.append(name)
        career.leave(career.left or number if fate == "used" else number, fate, happening)
        return happening

    def _cause_of(self, fact: pieces.PieceLeft, step: Judgement[Fact]) -> str:
        """The piece that eliminated it, or the gas, or ""."""
        if fact.rule.startswith("gas."):
            return GAS
        prefix = subjects.attack("")
        attackers = [cause.removeprefix(prefix) for cause in fact.causes if cause.startswith(prefix)]
        ours = not step.aside and self._side(step.actor) == COMMANDOS
        if attackers and not (ours and fact.piece not in attackers):
            return attackers[0] if len(attackers) == 1 and attackers[0] in self.named else ""
        return step.actor if ours and (attackers or self._side(fact.piece) == ENEMY) else ""

    def _returned(self, career: Career, step: Judgement[Fact]) -> Happening:
        leaving = career.leaving
        if leaving:
            leaving.undone = True
            if leaving.group in self.named and career.name in self.named[leaving.group].victims:
                self.named[leaving.group].victims.remove(career.name)
        self._done.discard(career.name)
        career.fate, career.left, career.leaving = "", None, None
        return Happening("returned", 0, "", favours=self.opponent(leaving.favours) if leaving else "")

    def _attacked(self, fact: pieces.Attacked, step: Judgement[Fact]) -> Happening:
        name, side = fact.piece, self._side(fact.piece) or ENEMY
        if career := self.named.get(name):
            career.deeds["attacked"] += 1
        rolls = [roll for roll in step.rolls if self.is_to_hit(roll)]
        harmed = any(isinstance(each, pieces.PieceLeft | pieces.WoundsChanged) for each in step.facts)
        missed = bool(rolls) and not harmed and not any(roll.hits or roll.forgotten for roll in rolls)
        kind, group = "miss" if missed else "attack", name if side == COMMANDOS else ENEMY
        # What an attack achieved speaks for it in the story.
        weight = 0.05 if harmed else 0.6
        shooters = [each.piece for each in step.facts if isinstance(each, pieces.Attacked)]
        text = f"{named(shooters, 'enemy', 'enemies')} fire at {fact.target}." if shooters[1:] else ""
        return Happening(kind, weight, text or sentence(fact), name, group, deed=True)

    def _wounded(self, fact: pieces.WoundsChanged) -> Happening | None:
        name = fact.piece
        more = fact.wounds - self._wounds.get(name, 0)
        self._wounds[name] = fact.wounds
        if more > 0 and name in self.named:
            self.named[name].deeds["wounds"] += more
            text = sentence(fact, f"{name} has {counted(fact.wounds, 'wound')}.")
            return Happening("wound", 2 + more / 2, text, name, name, ENEMY)
        if more < 0:
            text = sentence(fact, f"{name} is down to {counted(fact.wounds, 'wound')}.")
            return Happening("aid", 2, text, name, name, COMMANDOS)
        return None

    def _used(self, fact: pieces.ObjectiveUsed, number: int, step: Judgement[Fact]) -> Happening | None:
        name = fact.piece
        if self._goals.get(name) != USE or fact.used == (name in self._done):
            return None
        if not fact.used:
            return self._returned(self.named[name], step)
        self._done.add(name)
        self._count(step.actor, f"used {name}")
        text = sentence(fact, f"{name} is used.")
        happening = Happening("objective", 7, text, name, name, COMMANDOS, f"the use of {name}")
        self.named[name].leave(number, "used", happening)
        return happening

    def merge(self, alike: Sequence[Happening]) -> str:
        return merge(alike)

    def measures(self, position: SabotagePosition) -> Iterator[tuple[Measure, int]]:
        if wanted := sum(goal != PROTECT for goal in self._goals.values()):
            yield _OBJECTIVES._replace(goals=((wanted, "out of"),)), len(self._done)
        kinds = [piece.kind for piece in position.pieces.values()]
        yield _FRIENDS, kinds.count(COMMANDO)
        yield _ENEMIES, sum(map(kinds.count, ENEMIES))
        yield _ALARM, any(terrain.alarm for terrain in position.terrains.values())

    def deeds(self, career: Career) -> Iterator[str]:
        for deed, count in career.deeds.items():
            if deed == "wounds":
                yield f"took {counted(count, 'wound')}"
            else:
                yield deed if count == 1 and deed != "attacked" else f"{deed} {times(count)}"
        if career.victims:
            yield f"took out {named(career.victims, 'piece')}"

    def state(self, career: Career, position: SabotagePosition) -> str:
        if position.is_open(subjects.life(career.name)):
            return "fate not recorded"
        if career.kind == OBJECTIVE:
            return {PROTECT: "safe", USE: "not used"}.get(self._goals[career.name], "not destroyed")
        piece = position.pieces.get(career.name)
        return "critical" if piece and piece.critical else "in play"

    def is_to_hit(self, roll: Roll) -> bool:
        return roll.needed is not None and roll.purpose != "stealth check"

    def gainer(self, rule: str, piece: str, step: Judgement[Fact], *, omission: bool) -> str | None:
        if omission:
            # All that a turn owes is the enemy's due: checks, reactions, arrivals, moves and shots.
            return "" if rule == "enemy.move" else COMMANDOS
        if rule in _TWO_EDGED:
            return ""
        side = super().gainer(rule, piece, step, omission=omission)
        harmed = any(isinstance(fact, pieces.PieceLeft | pieces.WoundsChanged) for fact in step.facts)
        if rule in ("mortar.stealthy", "reinforce.count"):
            return ENEMY
        if rule == "mortar.hits":
            return "" if any(isinstance(fact, pieces.WoundsChanged) for fact in step.facts) else COMMANDOS
        if side == ENEMY and rule == "wound.critical":
            return COMMANDOS
        # A hit that was taken for a miss.
        return self.opponent(side) if side and rule == "shoot.hit" and not harmed else side

    def winner(self, result: str) -> str:
        return {"win": COMMANDOS, "loss": ENEMY}.get(result, "")

    def decides(self, following: Sequence[Happening]) -> bool:
        """A result names every commando among its causes, but a win needs only one of them out."""
        out = sum(career.kind == COMMANDO and career.fate == _OUT for career in self.careers)
        all_done = all(goal == PROTECT or name in self._done for name, goal in self._goals.items())
        needed = {"objective": True, "exit": out == 1, "loss": all_done and not out}
        return super().decides(following) and any(
            needed.get(each.kind) or (each.kind == "loss" and self.named[each.piece].kind != COMMANDO)
            for each in following
        )


CHRONICLER = SabotageChronicler
