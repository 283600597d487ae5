"""The rules of the base game, of which we hold only parts, and the things that we cannot check."""

from adjudicator.engine.catalogue import Clause, Rule
from adjudicator.titles.sabotage.terms import ASSUMED, PRINTED, REPORTED
from domain.core.verdict import Authority

BASE_RULES: list[Rule] = []

_SOURCES = {
    PRINTED: "The base rulebook's introduction, the publisher's FAQ (triton-noir.com/fr/faq-2) "
    "or the Secret Weapons rulebook",
    REPORTED: "Player aids (studylib.es/doc/8973619, it.scribd.com/document/368961368) and reviews "
    "of the base game",
    ASSUMED: "No text that we hold confirms it",
    Authority.NONE: "We do not hold this part of the base game",
}


def _rule(
    rule: str, authority: Authority, topic: str, says: str, *clauses: Clause, breakable: bool = True
) -> Rule:
    BASE_RULES.append(Rule(rule, authority, topic, says, _SOURCES[authority], clauses, breakable))
    return BASE_RULES[-1]


def _missing(rule: str, says: str) -> Rule:
    return _rule(rule, Authority.NONE, "What we cannot check", says, breakable=False)


TURN_ORDER = _rule(
    "turn.order",
    REPORTED,
    "The turn",
    "A turn goes: event, commandos, reinforcements, enemy movement, enemy shooting.",
)
ONE_AT_A_TIME = _rule(
    "turn.one-at-a-time",
    REPORTED,
    "The turn",
    "Once another commando has spent an action, a commando may not act again in that phase, and his unused "
    "actions are lost. Free actions and checks do not count.",
)
ACTION_POINTS = _rule(
    "action.points",
    PRINTED,
    "The turn",
    "A commando has 3 actions a turn. Sneaking and the mortar cost 2; taking, dropping, detonating and "
    "checking are free; most else costs 1.",
    Clause(REPORTED, "Each wound takes one action away."),
    Clause(ASSUMED, "Giving is free. Healing, putting on a uniform and barricading cost 1."),
)
ACTION_SAVE = _rule(
    "action.save",
    REPORTED,
    "The turn",
    "A commando may save an action, to spend when his own run out or during the enemy's steps. "
    "He cannot act during those steps without one.",
    Clause(ASSUMED, "He holds one at most."),
)

MOVE_ENTER = _rule(
    "move.enter",
    PRINTED,
    "Moving",
    "A commando enters play by a move onto an open trap door.",
    Clause(REPORTED, "He needs one to exit too."),
)
MOVE_ADJACENT = _rule(
    "move.adjacent", REPORTED, "Moving", "A move goes to a linked tile, not through a wall."
)
MOVE_SPACE = _rule(
    "move.space",
    REPORTED,
    "Moving",
    "A move needs a free space. This is checked only where the tile gives its spaces.",
)
MOVE_DOOR = _rule(
    "move.door",
    ASSUMED,
    "Moving",
    "A locked door stops commandos and shots. A crowbar opens it, or barricades an entrance, and is used up.",
)

STEALTH_TILE = _rule(
    "stealth.tile",
    REPORTED,
    "Stealth",
    "Entering a small tile with no enemy makes a commando stealthy. A medium tile reveals him unless he "
    "sneaks; a large one always does.",
    Clause(ASSUMED, "Sneaking never hides a visible commando."),
    breakable=False,
)
STEALTH_CHECK = _rule(
    "stealth.check",
    REPORTED,
    "Stealth",
    "A commando who is still stealthy checks on meeting enemies, whoever moved: before the next commando "
    "action, or before that enemy step ends.",
    Clause(PRINTED, "A Goliath forces a check too."),
    Clause(ASSUMED, "He rolls one die for each enemy newly met, and any 1 or 2 reveals him."),
)
STEALTH_UNIFORM = _rule(
    "stealth.uniform",
    ASSUMED,
    "Stealth",
    "In uniform a commando stays stealthy on any tile without checks, until he attacks.",
)

ALARM_SPOTTED = _rule(
    "alarm.spotted",
    REPORTED,
    "The alarm",
    "A commando who turns visible triggers his terrain's alarm.",
    Clause(ASSUMED, "It stays on when he hides again."),
    breakable=False,
)
ALARM_NOISE = _rule(
    "alarm.noise",
    REPORTED,
    "The alarm",
    "A noisy weapon reveals its user and triggers the alarm.",
    Clause(
        ASSUMED,
        "Panzerfaust, mortar, grenade and bombardment are noisy, smoke is not, and TNT triggers the alarm "
        "without revealing anybody.",
    ),
    breakable=False,
)
ALARM_TERRAIN = _rule(
    "alarm.terrain", PRINTED, "The alarm", "Each terrain has its own alarm.", breakable=False
)
ALARM_OFF = _rule(
    "alarm.off",
    REPORTED,
    "The alarm",
    "A stealthy commando can turn the alarm off, once for each terrain.",
    Clause(ASSUMED, "He must be at the switch."),
)

MELEE_STEALTHY = _rule(
    "melee.stealthy",
    REPORTED,
    "Combat",
    "A stealthy commando eliminates one enemy on his tile, silently and with no roll.",
)
SHOOT_HIT = _rule(
    "shoot.hit",
    PRINTED,
    "Combat",
    "Each die at or above the tile's number is one hit. A small tile's number is 4.",
    Clause(ASSUMED, "A medium tile's is 3 and a large tile's is 2. One hit eliminates one enemy."),
    Clause(REPORTED, "A commando's bullets never hit commandos."),
)
SHOOT_RANGE = _rule(
    "shoot.range",
    ASSUMED,
    "Combat",
    "A shot or throw reaches no further than an adjacent tile, and not through a wall. The mortar has its "
    "own rule, and a bombardment reaches any outdoor tile.",
)
SHOOT_DICE = _rule(
    "shoot.dice",
    PRINTED,
    "Combat",
    "A shot rolls as many dice as the weapon or the token shows.",
    Clause(ASSUMED, "A Mauser has 1 die and an MP40 has 2."),
)
BLAST_COMMANDOS = _rule(
    "blast.commandos",
    ASSUMED,
    "Combat",
    "A powerful explosive eliminates the commandos and escorts on its tile too.",
    breakable=False,
)
REACTION_FIRE = _rule(
    "reaction.fire",
    REPORTED,
    "Combat",
    "Soldiers on the tile that a visible commando leaves, and on the tile that he enters, shoot at him "
    "straight after the move.",
    Clause(ASSUMED, "They roll against their own tile's number."),
)
WOUND_CRITICAL = _rule(
    "wound.critical",
    ASSUMED,
    "Combat",
    "Each hit is a wound. At three a commando is critical: he cannot act, enemies ignore him, and he is "
    "eliminated at the end of the next turn unless first aid removes his wounds.",
)

EQUIPMENT_HELD = _rule(
    "equipment.held",
    REPORTED,
    "Equipment",
    "A commando can use or drop only what he holds, and take only what lies on his tile.",
)
LOOT_DRAW = _rule(
    "loot.draw",
    REPORTED,
    "Equipment",
    "At most one token is drawn for each soldier eliminated. Recording it is optional.",
    Clause(ASSUMED, "The Spotted token reveals the killer."),
)

REINFORCE_COUNT = _rule(
    "reinforce.count",
    REPORTED,
    "The enemy",
    "One enemy arrives, or two under alarm.",
    Clause(ASSUMED, "That many arrive at each entrance."),
)
ENEMY_MOVE = _rule(
    "enemy.move",
    REPORTED,
    "The enemy",
    "Each enemy moves towards the terrain's nearest visible commando, or else in the event's direction.",
    Clause(
        ASSUMED,
        "It moves one tile, by any shortest path, judged from the position at the start of the step. "
        "It stays if it is blocked or with a visible commando.",
    ),
)
ENEMY_DOOR = _rule(
    "enemy.door",
    PRINTED,
    "The enemy",
    "Soldiers unlock doors as they pass.",
    Clause(ASSUMED, "The door stays open."),
    breakable=False,
)
ENEMY_SENTRY = _rule(
    "enemy.sentry",
    ASSUMED,
    "The enemy",
    "An enemy that is marked as a sentry, or is on the tile of a nest or an objective, stays there.",
)
ENEMY_VISIBLE = _rule("enemy.visible", REPORTED, "The enemy", "Only visible commandos are shot at.")
ENEMY_SHOOT = _rule(
    "enemy.shoot",
    ASSUMED,
    "The enemy",
    "In the shooting step each soldier with a target in range shoots once, at his own tile first.",
)

OBJECTIVE_USE = _rule(
    "objective.use",
    PRINTED,
    "Winning",
    "A commando can use an objective on his tile, whether he is visible or not, and it is guarded or not.",
)
VICTORY = _rule(
    "victory",
    REPORTED,
    "Winning",
    "The game is decided when every commando is out or eliminated, or when the table finishes. It is won "
    "with every objective done (there must be one) and a commando out.",
    Clause(ASSUMED, "It is lost at once with a protected objective or an escort."),
    breakable=False,
)

ACTION_COST = _missing(
    "action.cost", "The line gives its own cost, as a card may, and no defined card gives it."
)
ACTION_REACH = _missing(
    "action.reach", "We hold no rule on how far a commando can give an item or first aid."
)
ENEMY_DIRECTION = _missing(
    "enemy.direction", "The turn's event is not recorded, so we cannot tell which way a patrol should go."
)
TERRAIN_DISMANTLED = _missing(
    "terrain.dismantled", "We hold no rule on when a terrain is dismantled. All that is on it is removed."
)
TNT_LOOSE = _missing("tnt.loose", "We hold no rule on setting off TNT that has not been planted.")
REINFORCE_FULL = _missing("reinforce.full", "We hold no rule for an enemy who arrives at a full entrance.")
RESERVE = _missing(
    "setup.reserve",
    "Secret Weapons mixes its 9 masked soldiers and 10 special units into the enemy reserve. We do not hold "
    "the rest of the reserve, so we cannot tell whether a token could have been drawn.",
)
