"""Declaring an attack or a quick strike (C11 to C14)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.counter_actions.attack_sources import AttackSource, Strike, attack_hint, weapon_objections
from counterturn_domain.counter_actions.content import Weapon, weapon_of
from counterturn_domain.counter_actions.limbs import limbs_of
from counterturn_domain.counter_actions.pool import ActionCost, LastWeapon, did, record
from counterturn_domain.counter_actions.rulebook import C8, C11, C12, C13, C14
from counterturn_domain.counter_actions.strike import begin_attack
from counterturn_domain.engine.declarations import Aimed, Cost
from counterturn_domain.engine.forms import Form, choice, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.gear import fills_both, has_hand, held_name, set_gauge, weapons_held
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Encounter, Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word


class WeaponAttack(Aimed):
    """Anything that is rolled as a weapon's attack."""

    group = "Attack"

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", *self.means(scene).tags(scene.state))

    def means(self, scene: Scene) -> AttackSource:
        return AttackSource.of(scene.me)

    def wielded(self, scene: Scene) -> Item | None:
        return scene.me.held("main")

    def weapon(self, scene: Scene) -> Weapon:
        item = self.wielded(scene)
        return weapon_of(scene.state, item) if item else self.means(scene).weapon(scene.state)

    def loads_itself(self, scene: Scene) -> bool:
        """Whether the weapon is empty, and is loaded as a part of this attack (C20)."""
        item = self.wielded(scene)
        empty = item is not None and item.gauges.get("loaded") == 0
        return empty and scene.how == "turn" and self.weapon(scene).loading in ("arrow", "sling")

    def load_first(self, play: Play, scene: Scene) -> None:
        if self.loads_itself(scene) and (item := self.wielded(scene)):
            set_gauge(play, scene.me.id, item, "loaded", 1)

    def reach(self, scene: Scene) -> int | None:
        return self.weapon(scene).range

    def aim(self, scene: Scene) -> Objections:
        weapon = self.weapon(scene)
        yield from scene.beyond(scene.victim(self.target), weapon.range, f"the {weapon.name}", C8)

    def strike(self, scene: Scene) -> Strike:
        target = scene.victim(self.target)
        return Strike(scene.me.id, target.id, self.means(scene), target_was_down=target.down)

    def note_weapon(self, play: Play, scene: Scene) -> None:
        """Remembers a one-handed weapon or a limb, so that an attack with another can follow for less (C12)."""
        if scene.how == "turn" and self.weapon(scene).hands == 1:
            play.replace_mark(scene.me.id, LastWeapon(self.means(scene).key, until=play.state.this_turn))


class Attack(WeaponAttack, tag="attack"):
    """Attacks with a weapon or a limb (C12)."""

    rule = C12
    verb = "attacks"
    purposes = ("attack",)

    hand: Hand = "main"
    limb: Word | None = None
    bursts: Annotated[int, Meta(ge=0, le=2)] = 0

    def means(self, scene: Scene) -> AttackSource:
        return AttackSource.of(scene.me, self.hand, self.limb)

    def wielded(self, scene: Scene) -> Item | None:
        return None if self.limb else scene.me.held(self.hand)

    def cost(self, scene: Scene) -> Cost:
        previous = scene.me.mark(LastWeapon) if scene.how == "turn" else None
        chained = previous is not None and self.weapon(scene).hands == 1 and previous.means != self.means(scene).key
        return ActionCost(1 if chained else 2, free=bool(self.bursts) + self.loads_itself(scene))

    def objections(self, scene: Scene) -> Objections:
        if self.limb is not None and self.limb not in limbs_of(scene.me):
            raise C13.rules_out(f"{scene.me.name} has no {humanize(self.limb)} to strike with")
        if self.hand == "off" and self.limb is None and fills_both(scene.state, scene.me.held("main")):
            yield C11.forbids(f"Both of {scene.me.name}'s hands are on one weapon")
        yield from weapon_objections(
            self.wielded(scene), self.weapon(scene), self.bursts, loads_itself=self.loads_itself(scene)
        )

    def perform(self, play: Play, scene: Scene) -> Frames:
        self.load_first(play, scene)
        self.note_weapon(play, scene)
        return begin_attack(play, replace(self.strike(scene), bursts=self.bursts))

    def phrase(self, scene: Scene) -> str:
        bursts = ("", ", with a burst", ", with two bursts")[self.bursts]
        return f"attacks {scene.name(self.target)} with the {self.weapon(scene).name}{bursts}"

    def intent(self, state: Encounter) -> str:
        return f"attack{state.naming(self.target)}"

    def hint(self, scene: Scene) -> Hint | None:
        weapon = self.weapon(scene)
        hint = attack_hint(scene.me, weapon, self.hand, self.bursts)
        if weapon.ranged and any(weapon_objections(self.wielded(scene), weapon, loads_itself=self.loads_itself(scene))):
            return replace(hint, needs="load")
        return hint

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        me, targets = scene.me, scene.targets()
        if me.held("main") is None:
            yield Form(cls(), "Punch" if has_hand(me, "main") else "Attack", (targets,))
        for hand, item in weapons_held(me):
            name, weapon = held_name(scene.state, item), weapon_of(scene.state, item)
            yield Form(cls(hand), f"Attack with {name}", (targets,))
            if weapon.powered and weapon.burst_damage and not weapon.ranged:
                yield Form(cls(hand, bursts=1), f"Attack with {name}, one burst", (targets,))
                yield Form(cls(hand, bursts=2), f"Attack with {name}, two bursts", (targets,))
        # Every limb but the one just used costs the same, so one form serves for them all.
        previous = me.mark(LastWeapon)
        limbs = [limb for limb in limbs_of(me) if previous is None or previous.means != limb]
        if limbs:
            yield Form(cls(limb=limbs[0]), "Martial arts", (targets, choice("limb", "Limb", limbs)))


class QuickStrike(WeaponAttack, tag="quick_strike"):
    """Makes one more melee attack, unlucky, for 1 action and 2 essence (C14)."""

    rule = C14
    verb = "makes a quick strike"
    purposes = ("attack",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def objections(self, scene: Scene) -> Objections:
        me = scene.me
        if self.weapon(scene).ranged or me.held("off"):
            yield C14.forbids("A quick strike takes a melee weapon or a fist, and nothing else in the off hand")
        if did(me, "quick_strike"):
            yield C14.forbids(f"{me.name} has made a quick strike this round")
        fired = scene.how == "readied" and scene.state.phase == "fighting" and scene.state.turn != me.id
        if not (fired or did(me, "attack_roll")):
            yield C14.forbids("A quick strike comes after an attack")
        if me.gauges["essence"] < 2:
            yield C14.forbids(f"A quick strike costs 2 essence, and {me.name} has {me.gauges['essence']}")

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.spend(scene.me.id, "essence", 2)
        record(play, scene.me.id, "quick_strike", for_round=True)
        self.note_weapon(play, scene)
        return begin_attack(play, replace(self.strike(scene), luck=(C14.term("quick strike", -1),)))

    def phrase(self, scene: Scene) -> str:
        return f"makes a quick strike at {scene.name(self.target)}"

    def intent(self, state: Encounter) -> str:
        return f"make a quick strike{state.naming(self.target, ' at')}"

    def hint(self, scene: Scene) -> Hint | None:
        if any(self.objections(scene)):
            return None
        plain = attack_hint(scene.me, self.weapon(scene))
        return replace(plain, worth=0.7 * plain.worth, limited=True)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Quick strike (2 essence)", (scene.targets(),))
