"""Declaring an attack, with either hand or with a special move (A8, A20, A28)."""

from collections.abc import Iterable

from counterturn_domain.action_points.anatomy import check_part, part_fields, part_or_main
from counterturn_domain.action_points.body import useless
from counterturn_domain.action_points.content import content, sheet
from counterturn_domain.action_points.exchange import begin_attack
from counterturn_domain.action_points.rulebook import A8, A20, A28
from counterturn_domain.action_points.strike import (
    FollowUp,
    Strike,
    best_part,
    expected_damage,
    hand_objections,
    off_hand_objections,
    weapon_of,
)
from counterturn_domain.engine.declarations import Aimed, Cost
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import weapon_tags
from counterturn_domain.engine.mechanics.gear import has_hand
from counterturn_domain.engine.model.hints import Hint, Purpose
from counterturn_domain.engine.model.state import Encounter, Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word


class Attack(Aimed, tag="attack"):
    """Attacks a part of a target's body, with either hand or with a special move (A8)."""

    rule = A8
    verb = "attacks"
    group = "Attack"
    purposes = ("attack",)

    part: Word = "torso"
    hand: Hand = "main"
    special: Word | None = None

    def tags(self, scene: Scene) -> tuple[str, ...]:
        item = self.wielded(scene)
        weapon = weapon_of(scene.state, item)
        return ("attack", *weapon_tags(weapon, ranged=weapon.ranged, held=item is not None))

    def wielded(self, scene: Scene) -> Item | None:
        return scene.me.held(self.hand)

    def follows_up(self, scene: Scene) -> bool:
        """Whether this is the free off-hand attack (A20)."""
        return self.hand == "off" and scene.how == "turn" and scene.me.mark(FollowUp) is not None

    def cost(self, scene: Scene) -> Cost:
        return Cost(0 if self.follows_up(scene) else weapon_of(scene.state, self.wielded(scene)).ap)

    def objections(self, scene: Scene) -> Objections:
        me = scene.me
        if self.hand == "off":
            if self.wielded(scene) is None:
                raise A20.rules_out(f"{me.name} has no weapon in the off hand")
            if not (self.follows_up(scene) or useless(me, "main")):
                yield A20.forbids("The off hand attacks only right after a paid main-hand attack")
        yield from hand_objections(scene.state, me, self.hand)
        if self.special is not None:
            yield from self._special_objections(scene, self.special)

    def _special_objections(self, scene: Scene, special: str) -> Objections:
        me = scene.me
        move = sheet(me).special_moves.get(special)
        if move is None:
            raise A28.rules_out(f"{me.name} has no such special move")
        if self.hand == "off":
            yield A28.forbids("A special move is made with the main hand")
        if not me.gauges[f"uses.{special}"]:
            yield A28.forbids(f"{me.name} has no uses of {humanize(special)} left")
        yield from off_hand_objections(me, [content(scene.state).abilities[name] for name in move.abilities])

    def reach(self, scene: Scene) -> int:
        return weapon_of(scene.state, self.wielded(scene)).range

    def aim(self, scene: Scene) -> Objections:
        weapon = weapon_of(scene.state, self.wielded(scene))
        yield from scene.beyond(target := scene.victim(self.target), weapon.range, f"the {weapon.name}", A8)
        check_part(scene, target, self.part)

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, target, item = scene.me, scene.victim(self.target), self.wielded(scene)
        if self.special:
            play.spend(me.id, f"uses.{self.special}", 1)
        strike = Strike(
            me.id,
            target.id,
            part_or_main(target.sheet, self.part),
            self.hand,
            item.id if item else None,
            abilities=sheet(me).special_moves[self.special].abilities if self.special else (),
            follows_up=self.hand == "main" and scene.how == "turn",
            target_was_down=target.down,
        )
        return begin_attack(play, strike)

    def phrase(self, scene: Scene) -> str:
        weapon = weapon_of(scene.state, self.wielded(scene)).name
        special = f", using {humanize(self.special)}" if self.special else ""
        target = scene.state.fighters.get(self.target or "")
        part = part_or_main(target.sheet, self.part) if target else self.part
        return f"attacks {scene.name(self.target)}'s {humanize(part)} with the {weapon}{special}"

    def intent(self, state: Encounter) -> str:
        special = f" ({humanize(self.special)})" if self.special else ""
        return f"attack{state.naming(self.target)} in the {humanize(self.part)}{special}"

    def hint(self, scene: Scene) -> Hint | None:
        me, weapon = scene.me, weapon_of(scene.state, self.wielded(scene))
        if useless(me, self.hand) or (self.hand == "off" and not (self.follows_up(scene) or useless(me, "main"))):
            return None
        if self.special and any(self._special_objections(scene, self.special)):
            return None
        names = sheet(me).special_moves[self.special].abilities if self.special else ()
        abilities = [content(scene.state).abilities[name] for name in names]
        condition = next((ability.condition for ability in abilities if ability.condition), None)
        limited = self.special is not None or weapon.kind == "thrown"
        needs: Purpose | None = "load" if any(hand_objections(scene.state, me, self.hand)) else None
        worth, aim = expected_damage(me, weapon, abilities), best_part(scene.state, me, weapon)
        return Hint("attack", worth, weapon.range, condition=condition, limited=limited, needs=needs, aim=aim)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        me, main = scene.me, scene.me.held("main")
        fields = (scene.targets(), *part_fields(scene, cls().reach(scene)))
        unarmed = "Punch" if has_hand(me, "main") else "Attack"
        yield Form(cls(), f"Attack with {scene.state.name_of(main)}" if main else unarmed, fields)
        if off := me.held("off"):
            step, label = cls(hand="off"), f"Attack with {scene.state.name_of(off)} (off hand)"
            its = (scene.targets(), *part_fields(scene, step.reach(scene)))
            if step.follows_up(scene):
                near = scene.listed(scene.within(scene.targets(), step.reach(scene)))
                worthwhile = any(one.side != me.side and not one.down for one in near)
                yield Form(step, label, its, front=worthwhile, note="Free now. It lapses if you do anything else")
            else:
                yield Form(step, label, its)
        for special in sheet(me).special_moves:
            label = f"{humanize(special).capitalize()} ({me.gauges[f'uses.{special}']} left)"
            yield Form(cls(special=special), label, fields)
