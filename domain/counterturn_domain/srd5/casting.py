"""Casting a spell: cantrips, the limit on a bonus action's spell, and readying one (S27, S28, S30)."""

from msgspec.structs import asdict, replace

from counterturn_domain.engine.abilities.casting import declaring
from counterturn_domain.engine.abilities.casting.release import Release
from counterturn_domain.engine.abilities.effects.amounts import effects_at_rank
from counterturn_domain.engine.abilities.outlines import outline_of
from counterturn_domain.engine.events import Affected, Fizzled
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.sustaining import stop_sustaining
from counterturn_domain.engine.mechanics.unused_marks import Consequential, lose
from counterturn_domain.engine.model.conditions import Sourced
from counterturn_domain.engine.model.durations import Limits
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.readying import actions
from counterturn_domain.readying.readied import Readied
from counterturn_domain.srd5.checks import tier
from counterturn_domain.srd5.content import sheet
from counterturn_domain.srd5.definitions import Spell
from counterturn_domain.srd5.pools import PoolRelease
from counterturn_domain.srd5.vitals_rules import S26, S28, S30


class CastThisTurn(Mark, tag="cast_this_turn"):
    """Says that its bearer has cast a spell in this turn, other than a cantrip that takes an action."""

    as_bonus_action: bool


class HeldSpell(Sourced, Consequential, tag="held_spell"):
    """A readied spell, which is paid for, and which its caster sustains."""

    rank: int

    def consequences(self, who: str) -> Frames:
        return [LoseReadiedSpell(who=who)]


class LoseReadiedSpell(Frame, tag="lose_readied_spell"):
    """Ends the readied action whose spell is no longer held."""

    essential = True

    def run(self, play: Play) -> Frames:
        if readied := play[self.who].mark(Readied):
            lose(play, self.who, readied, "because the spell is no longer held")
        return ()


class CastToHold(Interruptible, tag="cast_to_hold", kw_only=True):
    """The casting of a spell that is being readied. This is when it can be countered, and not when it is let go."""

    name: str
    tags: tuple[str, ...]
    rank: int

    def triggers(self, play: Play) -> list[Trigger]:
        return [Declaring(play[self.who], self.tags, None, self.rank)]

    def canceled(self, play: Play, why: Objection) -> Frames:
        play.emit(Fizzled(self.who, self.name, why))
        play.clear(self.who, HeldSpell)
        return [LoseReadiedSpell(who=self.who)]

    def take_effect(self, play: Play) -> Frames:
        return ()


class Cast(declaring.Cast, tag="cast"):
    """Casts a spell, from a slot unless it is a cantrip or innate."""

    rule = S26

    def _spell(self, scene: Scene) -> Spell:
        spell = self.outline(scene).ability
        assert isinstance(spell, Spell)
        return spell

    def paid_rank(self, scene: Scene) -> int | None:
        held = scene.me.mark(HeldSpell) if scene.how == "readied" else None
        return held.rank if held else None

    def objections(self, scene: Scene) -> Objections:
        yield from super().objections(scene)
        spell, name = self._spell(scene), scene.me.name
        if scene.how == "readied" and not spell.pay.get("action"):
            yield S30.forbids("Only a spell that takes an action can be readied")
        for earlier in scene.me.all(CastThisTurn) if _is_limited(spell) else ():
            if earlier.as_bonus_action:
                yield S28.forbids(f"After a spell as a bonus action, {name} can cast only a cantrip in this turn")
            elif spell.pay.get("bonus_action"):
                yield S28.forbids(f"{name} has cast a spell in this turn, and so can cast none as a bonus action")

    def spend(self, play: Play, scene: Scene) -> None:
        super().spend(play, scene)
        spell = self._spell(scene)
        if spell.takes_concentration:
            stop_sustaining(play, scene.me.id)
        if _is_limited(spell) and play.state.phase == "fighting" and play.state.turn == scene.me.id:
            play.replace_mark(
                scene.me.id, CastThisTurn(bool(spell.pay.get("bonus_action")), until=play.state.this_turn)
            )

    def hold(self, play: Play, scene: Scene) -> Frames:
        """Pays for the spell as it is readied, and has the caster concentrate on it."""
        me, rank = scene.me, self.rank_in(scene)
        self.spend(play, scene)
        stop_sustaining(play, me.id)
        readied = play[me.id].mark(Readied)
        until = readied.until if readied else me.next_turn("turn_start")
        play.mark(me.id, HeldSpell(rank, source=me.id, limits=Limits(sustained=play.next_id), until=until))
        if play.state.phase == "staging":
            return ()
        spell = self._spell(scene)
        play.emit(Affected(me.id, f"casts {spell.name}, and holds it back", S30.id), "sight")
        return [CastToHold(who=me.id, name=spell.name, tags=("spell", *spell.tags), rank=rank)]

    def perform(self, play: Play, scene: Scene) -> Frames:
        if scene.how != "readied":
            return super().perform(play, scene)
        play.clear(scene.me.id, HeldSpell)
        return [_already_cast(frame) for frame in super().perform(play, scene)]

    def release(self, system: System, state: Encounter, context: Context, *, automatic: bool = False) -> Release:
        """A cantrip's `per_rank` goes by its caster's level."""
        release = super().release(system, state, context, automatic=automatic)
        spell = outline_of(state.content, self.key).ability
        if isinstance(spell, Spell) and spell.hit_point_pool:
            return PoolRelease(**asdict(release), dice=spell.pool_at(context.rank))
        if spell.rank:
            return release
        return replace(release, effects=effects_at_rank(spell, tier(sheet(state.fighters[context.me])) - 1))


class Ready(actions.Ready, tag="ready"):
    """Readies an action. A spell is cast at once, and held (S30)."""

    def perform(self, play: Play, scene: Scene) -> Frames:
        frames = super().perform(play, scene)
        casting = self.then.hold(play, scene.in_manner("readied")) if isinstance(self.then, Cast) else ()
        return [*casting, *frames]


def _already_cast(frame: Frame) -> Frame:
    """A held spell's release, which sets off nothing that waits for a spell to be cast."""
    if not isinstance(frame, Release):
        return frame
    return replace(frame, tags=tuple(tag for tag in frame.tags if tag != "spell"))


def _is_limited(spell: Spell) -> bool:
    """Whether a spell cannot share a turn with one that is cast as a bonus action."""
    return not spell.automatic and bool(spell.rank or not spell.pay.get("action"))
