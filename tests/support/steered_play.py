"""Random play that is steered towards the steps and the prompts that have not come up by themselves."""

from counterturn_domain.engine.model.space import closest_tiles
from tests.support.random_play import Players

NEEDS_FIRST = {
    "ready": {"fire", "prompt fire", "trigger", "cancel_readied"},
    "grapple": {"escape", "release"},
    "attack": {"knock_out", "prompt knock_out"},
    "room": {"remove_room"},
}
"""A step, and what cannot come up without it."""


def adjacent(one, other):
    return all(abs(a - b) <= 1 for a, b in zip(*closest_tiles(one, other), strict=True))


class Seekers(Players):
    """Players who prefer what is `wanted` until it has `come_up`, and a GM who makes occasions for it."""

    def __init__(self, fight, seed, seen, wanted, come_up):
        super().__init__(fight, seed, meddling=0.25, seen=seen, disputes=0.05)
        self.wanted, self.come_up = wanted, come_up

    def next_command(self):
        missing = {kind for kind in self.wanted if not self.come_up[kind]}
        for kind in missing:
            self.seen[kind] = 0
        for kind, later in NEEDS_FIRST.items():
            if missing & later:
                self.seen[kind] = self.random.randint(0, 1)
        occasions = list(self._occasions(missing)) if self.fight.turn and not self.fight.waiting else []
        if occasions and self.random.random() < 0.2:
            return self.fight.command("gm", self.random.choice(occasions)), False
        return super().next_command()

    def _occasions(self, missing):
        """The rulings that would help whoever has the turn to something that is missing."""
        fighters = self.fight.state.fighters
        me = fighters[self.fight.turn]
        near = [one for one in fighters.values() if one is not me and not one.down and adjacent(one, me)]
        health = {"do": "set", "gauge": "health"}
        if "escape" in missing:
            yield {"do": "condition", "name": "grappled", "target": me.id}
        if "stabilize" in missing:
            yield from (health | {"target": one.id, "to": 0} for one in near if one.side == "party")
        if "knock_out" in missing:
            yield from (health | {"target": one.id, "to": 1} for one in near)
        if "spend_hit_die" in missing:
            hurt = self.fight.system.health.vitality(me) < 1
            yield {"do": "rest"} if hurt else health | {"target": me.id, "to": 1}
        if "unjam" in missing:
            armed = (held := me.held("main")) and held.what == "spark_blade"
            give = {"do": "give", "what": "spark_blade", "hand": "main"}
            yield ({"do": "set", "gauge": "jammed", "to": 1} if armed else give) | {"target": me.id}
