"""The words in which players ask why. `adjudicator.analysis.why_phrases` says what each table holds."""

from domain.titles.sabotage.piece_facts import Attacked, Exploded, PieceLeft, PieceMoved, WoundsChanged
from domain.titles.sabotage.position import SabotagePosition
from domain.titles.sabotage.turn_facts import CheckOwed

STATES = {
    "{it} eliminated": "eliminate, die, dying, dead, death, kill, destroy, remove, take out, taken out, "
    "took out, fall, fell, perish, gone, blown up",
    "not {it} eliminated": "survive, survival, alive, live, save, spare, protect, still there, still here, "
    "unharmed, unhurt, immune",
    "{it} visible": "visible, see, seen, saw, spot, reveal, detect, notice, discover, lose stealth, "
    "lost stealth, fail check, fail stealth check",
    "{it} stealthy": "stealthy, hide, hid, hidden, unseen, invisible, undetected, pass check, "
    "pass stealth check",
    "{it} active": "active, activate, awake, wake, woke, wake up, woke up",
    "not {it} active": "inactive, deactivate, asleep, sleep, dormant",
    "{it} critical": "critical, critical condition, down",
    "{it} exited": "exit, escape, get out, got out, get away, got away",
    "{it} used": "used, done",
    "{it} disguised": "disguised, in uniform",
}
BOARD = {
    "alarm {terrain}": "alarm, alarm go off, alarm went off, alarm sound, alarm ring, alarm rang, "
    "alarm raised, alarm triggered, trigger alarm, raise alarm, set off alarm",
    "not alarm {terrain}": "alarm off, alarm stay off, alarm silent, alarm quiet",
    "gas at {place}": "gas",
    "not gas at {place}": "gas gone, gas clear, gas disappear, gas expire",
    "smoke at {place}": "smoke",
    "result loss": "lose, lost, loss, defeat, commandos lose, commandos lost, mission fail, fail mission",
    "result win": "win, won, victory, commandos win, commandos won",
}
DEEDS = {
    "move": {
        "words": "move, go, went, advance, walk, drive, drove, enter",
        "opposite": "stay, stay put, stand still, stood still, stop",
        "done": "moved",
        "facts": (PieceMoved,),
        "subjects": ("at:",),
        "needs": ("active:", "critical:"),
        "rule": "move.adjacent",
        "line": "{it} move {place}",
    },
    "explode": {
        "words": "explode, explosion, blow up, blew up, detonate, go off, went off",
        "done": "exploded",
        "facts": (Exploded,),
        "subjects": ("attack:",),
        "needs": ("active:",),
        "rule": "goliath.explode",
        "line": "{it} explode",
        "instead": (("barrel", "{it} eliminated"), ("objective", "{it} eliminated")),
    },
    "shoot": {
        "words": "shoot, shot, fire, attack, react",
        "done": "shot",
        "facts": (Attacked,),
        "subjects": ("attack:",),
        "needs": ("critical:",),
        "rule": "enemy.shoot",
    },
    "make a stealth check": {
        "words": "check, stealth check, make check, make stealth check, roll for stealth, need check",
        "done": "had to make a stealth check",
        "facts": (CheckOwed,),
        "subjects": ("check:",),
        "rule": "stealth.check",
    },
    "hit": {
        "words": "hit, wound, hurt, injure, harm",
        "opposite": "miss",
        "done": "hit",
        "facts": (PieceLeft, WoundsChanged),
        "subjects": ("life:", "wounds:"),
        "rule": "shoot.hit",
        "suffered": True,
    },
}
TOPICS = {
    "the gas": ("gas, gas cloud, cloud, fumes, gassed, poison", "gas. goliath.gas"),
    "a mask": ("mask, gas mask, gasmask", "gas.mask"),
    "the smoke": ("smoke, smoke grenade", "smoke."),
    "a blast": ("blast, tnt, panzerfaust, explosive", "blast. goliath.blast panzerfaust."),
    "a shot": (
        "bullet, gunfire, shooting, the shot, his shot, that shot",
        "shoot. enemy.shoot reaction. wound.",
    ),
    "a knife": ("knife, close combat, melee", "melee."),
    "a mortar or grenade": ("mortar, grenade", "mortar."),
    "the nest": ("nest", "goliath.activation goliath.control"),
    "a door": ("door, locked door", "move.door enemy.door goliath.door"),
    "noise": ("noise, noisy", "alarm.noise"),
    "the wire": ("wire, cable", "goliath.wire"),
}
TRAITS = {
    "soldier": "soldier, guard, german, man, guy",
    "enemy": "enemy",
    "masked": "masked, with mask, with gas mask, in mask, in gas mask, wearing mask, wearing gas mask",
    "unmasked": "unmasked, without mask, without gas mask",
    "mp40": "mp40",
    "mauser": "mauser",
    "paratrooper": "paratrooper, para",
    "goliath": "goliath",
    "barrel": "barrel, gas barrel",
    "commando": "commando",
    "escort": "escort",
    "objective": "objective",
    "sentry": "sentry",
}


def traits(position: SabotagePosition, name: str) -> set[str]:
    piece = position.piece(name)
    so = {"soldier": piece.is_soldier, "enemy": piece.is_enemy, "sentry": piece.sentry}
    return {piece.kind, piece.tile, "masked" if piece.masked else "unmasked", *filter(so.get, so)}


def terrains(position: SabotagePosition) -> list[str]:
    return list(position.terrains)
