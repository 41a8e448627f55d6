"""Risk battles in which the defender picks dice after seeing the attack."""

from solvers.core.game import Game, Log, Outcome
from solvers.risk import simulator
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.written import written

PRESETS = {
    "Classic": Risk(defence="classic"),
    "Defender chooses": Risk(),
    "Cautious defender": Risk(ratio="0.1"),
    "Capital": Risk(max_defend_dice=3),
    "Bunker": Risk(defend_bonus=[1, 0]),
    "Fortification": Risk(defend_bonus=1),
    "Ammo shortage": Risk(defend_bonus=[-1, 0]),
    "Eight-sided commanders": Risk(attack_leader="d8"),
    "Zombies": Risk(ties="attacker"),
    "Harmless ties": Risk(ties="nobody"),
    "Bonus defence die": Risk(defend_spare=1),
    "A fort on the way": Risk(attackers=20, defenders=[4, 3, 5], fort=[0, 1, 0]),
    "Campaign": Risk(attackers=16, defenders=[3, 2, 4, 1], defend_die=["d6", "d6", "d8", "d6"]),
}

_LOG = Log(
    ("winner", "won by", "result"),
    {
        "": (
            Outcome("The attacker won", ("Attacker", "attack", "a", "conquest"), "conquest"),
            Outcome("The defender won", ("Defender", "defence", "defense", "d"), "conquest", True),
        )
    },
)

GAME = Game(
    slug="risk",
    title="Risk",
    blurb="The defender picks dice after seeing the attack. The best defence for any house rule.",
    rules=Risk,
    solution=RiskSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: _LOG,
    focus=("conquest", "attackers"),
    written=written,
)
