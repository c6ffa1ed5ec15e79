"""The Attack action, with its extra attacks and a second weapon (S6, S7, S11, S12)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.declaring import declaration_of
from counterturn_domain.engine.checked_forms import aim_objection
from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form, flag
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.gear import distinct, is_natural, pick, weapons_held
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Item, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.attack_abilities import attack_abilities
from counterturn_domain.srd5.content import content, sheet
from counterturn_domain.srd5.economy import ACTION, BONUS_ACTION
from counterturn_domain.srd5.rulebook import S6, S7, S11, S12
from counterturn_domain.srd5.strike import AttackRoll
from counterturn_domain.srd5.weapons import UNARMED, Wielding, at_hand, hands_in_use, states_an_attack
from counterturn_domain.values import Word


class AttackAction(Mark, tag="attack_action"):
    """Says how many attacks are left of the action that its bearer has taken this turn (S12)."""

    left: int
    used: tuple[str, ...] = ()
    """The ids of the weapons that have made the others."""

    def describe(self, state: Encounter) -> str | None:
        return f"{self.left} more attack{'s' * (self.left > 1)}" if self.left else None


class OneAttack(Aimed):
    """The base of what takes the place of one attack of the Attack action."""

    group = "Attack"

    def goes_on_with(self, scene: Scene) -> AttackAction | None:
        """The action that has this attack to spare, if one has."""
        action = scene.me.mark(AttackAction)
        return action if action and action.left and scene.how == "turn" else None

    def cost(self, scene: Scene) -> Cost:
        return Cost() if self.goes_on_with(scene) else ACTION

    def count(self, play: Play, scene: Scene, weapon: str | None = None) -> None:
        """Takes it off the action's attacks."""
        if scene.how == "turn":
            action = self.goes_on_with(scene) or AttackAction(sheet(scene.me).attacks)
            used = (*action.used, weapon) if weapon else action.used
            play.replace_mark(scene.me.id, AttackAction(action.left - 1, used, until=play.state.this_turn))


class Attack(OneAttack, tag="attack"):
    """Attacks with a weapon at hand, by default the first, or unarmed (S6)."""

    rule = S6
    verb = "attacks"
    purposes = ("attack",)

    weapon: Word | None = None
    thrown: bool = False
    far: bool = False

    def wielded(self, scene: Scene) -> Item | None:
        weapons = at_hand(scene.state, scene.me)
        if self.weapon in (None, UNARMED):
            return weapons[0] if weapons and self.weapon is None else None
        assert self.weapon is not None
        return pick(weapons, self.weapon, S7, f"{scene.me.name} has no such weapon in hand")

    def wielding(self, scene: Scene) -> Wielding:
        return Wielding.of(scene.state, scene.me, self.wielded(scene), thrown=self.thrown)

    def _by_ability(self, scene: Scene) -> Declaration | None:
        """What it means for one who has attack abilities and no weapon: the first of them that reaches (S7)."""
        if self.weapon or self.thrown or not (abilities := _in_place_of_weapons(scene)):
            return None
        uses = [replace(declaration_of(scene.system, ("abilities", name)), target=self.target) for name in abilities]
        return next((use for use in uses if aim_objection(scene, use) is None), uses[0])

    def goes_on_with(self, scene: Scene) -> AttackAction | None:
        action, wielding = super().goes_on_with(scene), self.wielding(scene)
        return None if action and wielding.item in action.used and wielding.weapon(scene.state).loading else action

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", *self.wielding(scene).tags(scene.state))

    def objections(self, scene: Scene) -> Objections:
        weapon = self.wielding(scene).weapon(scene.state)
        if self.thrown and not weapon.thrown:
            raise S11.rules_out(f"The {weapon.name} is not made to be thrown")
        if weapon.hands == 2 and weapon.to_hit is None and hands_in_use(scene.state, scene.me) > 1:
            yield S7.forbids(f"The {weapon.name} takes both of {scene.me.name}'s hands")

    def reach(self, scene: Scene) -> int:
        return self.wielding(scene).reach(scene.state)

    def aim(self, scene: Scene) -> Objections:
        if use := self._by_ability(scene):
            return use.aim(scene)
        name = self.wielding(scene).weapon(scene.state).name
        return scene.beyond(scene.victim(self.target), self.reach(scene), f"the {name}", S11)

    def attack_roll(self, scene: Scene, *tags: str) -> AttackRoll:
        target, wielding = scene.victim(self.target), self.wielding(scene)
        return AttackRoll(
            target.id, wielding, None, target.down, self.far, who=scene.me.id, progress="declaring", tags=tags
        )

    def perform(self, play: Play, scene: Scene) -> Frames:
        self.count(play, scene, self.wielding(scene).item)
        use = self._by_ability(scene)
        return use.perform(play, scene) if use else [self.attack_roll(scene)]

    def named_weapon(self, scene: Scene) -> str | None:
        """The id of its weapon's definition, as far as a listener can tell."""
        item = None if self.weapon else self.wielded(scene)
        return item.what if item else self.weapon

    def phrase(self, scene: Scene) -> str:
        weapon, target = scene.state.content.weapons.get(self.named_weapon(scene) or ""), scene.name(self.target)
        if weapon is None:
            return f"attacks {target}"
        return f"throws the {weapon.name} at {target}" if self.thrown else f"attacks {target} with the {weapon.name}"

    def intent(self, state: Encounter) -> str:
        return f"attack{state.naming(self.target)}"

    def hint(self, scene: Scene) -> Hint | None:
        return self.wielding(scene).hint(scene.state, scene.me)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item in distinct(at_hand(scene.state, scene.me)):
            yield from cls.forms_for(scene, item, "")
        if not _in_place_of_weapons(scene):
            label = "Attack" if Wielding.of(scene.state, scene.me, None).stated else "Unarmed strike"
            yield Form(cls(UNARMED), label, (scene.targets(),))

    @classmethod
    def forms_for(cls, scene: Scene, item: Item, remark: str) -> Iterator[Form]:
        """One weapon's forms. With no map, the table says whether a shot is at long range."""
        weapon, near = content(scene.state).weapons[item.what], (scene.targets(),)
        shot = (*near, flag("far", "At long range")) if weapon.long_range and not scene.state.has_map else near
        yield Form(cls(item.what), f"Attack with {weapon.name}{remark}", shot if weapon.ranged else near)
        if weapon.thrown:
            yield Form(cls(item.what, thrown=True), f"Throw {weapon.name}{remark}", shot)


def _in_place_of_weapons(scene: Scene) -> list[str]:
    armed = at_hand(scene.state, scene.me) or states_an_attack(sheet(scene.me))
    return [] if armed else list(attack_abilities(scene.state, scene.me))


def _second_weapons(state: Encounter, one: Combatant) -> list[Item]:
    """The light weapons in hand that go with another light one, which the Attack action has used (S12)."""

    def is_light(item: Item) -> bool:
        weapon = content(state).weapons[item.what]
        return weapon.off_hand and not weapon.ranged and not is_natural(state, item)

    action = one.mark(AttackAction)
    used = [found[0] for it in (action.used if action else ()) if (found := state.item(it)) and is_light(found[0])]
    held = [item for _, item in reversed(weapons_held(one)) if is_light(item)]
    return [item for item in held if any(other.id != item.id for other in used)]


class OffHandAttack(Attack, tag="off_hand_attack"):
    """Attacks with a second light weapon, as a bonus action (S12)."""

    rule = S12
    readiable = False

    def wielded(self, scene: Scene) -> Item:
        for item in _second_weapons(scene.state, scene.me):
            if self.weapon in (None, item.what):
                return item
        raise S12.rules_out("That takes a light melee weapon in each hand, and an attack with the other one first")

    def wielding(self, scene: Scene) -> Wielding:
        return Wielding.of(scene.state, scene.me, self.wielded(scene), thrown=self.thrown, off_hand=True)

    def named_weapon(self, scene: Scene) -> str | None:
        return self.weapon

    def phrase(self, scene: Scene) -> str:
        return f"{super().phrase(scene)}, off hand"

    def cost(self, scene: Scene) -> Cost:
        return BONUS_ACTION

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [self.attack_roll(scene)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item in distinct(_second_weapons(scene.state, scene.me)):
            yield from cls.forms_for(scene, item, " (off hand)")
