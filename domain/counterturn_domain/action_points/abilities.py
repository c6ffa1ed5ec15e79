"""Using an ability in `action-points`, where one with no effects is only a part of special moves (A26)."""

from counterturn_domain.engine.abilities.casting import declaring
from counterturn_domain.engine.scene import Scene


class UseAbility(declaring.UseAbility, tag="ability"):
    """Uses an ability that has `effects`."""

    @classmethod
    def owned(cls, scene: Scene) -> list[str]:
        return [name for name in super().owned(scene) if scene.state.content.abilities[name].effects]
