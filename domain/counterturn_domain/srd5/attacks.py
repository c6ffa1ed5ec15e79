"""The Attack action (S6)."""

from collections.abc import Iterable

from counterturn_domain.engine.declarations import Aimed, Cost
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.plain_attacks import PlainAttack
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.rulebook import S6


class Attack(Aimed, tag="attack"):
    """Attacks with the weapon in hand."""

    rule = S6
    verb = "attacks"
    group = "Attack"

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def aim(self, scene: Scene) -> Objections:
        return scene.beyond(scene.victim(self.target), scene.system.sheets.reach(scene.state, scene.me), "that", S6)

    def perform(self, play: Play, scene: Scene) -> Frames:
        target = scene.victim(self.target)
        return [PlainAttack(target.id, None, target.down, who=scene.me.id, progress="declaring")]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Attack", (scene.targets(),))
