"""The base of the frames that use abilities once they are set off, and the frame of the automatic ones (G26)."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.declaring import declaration_of
from counterturn_domain.engine.abilities.effects.change import retarget_objections
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey, Chance, stems_from_own_use
from counterturn_domain.engine.abilities.reacting.due import fitting, is_due, is_evident, is_own_fall
from counterturn_domain.engine.abilities.reacting.index import contexts_of, key_of
from counterturn_domain.engine.declarations import Declaration, declare, objections
from counterturn_domain.engine.events import ReactionWithheld
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import present
from counterturn_domain.engine.interrupts.prompts import too_deep
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.model.bearing import Owned, abilities_of
from counterturn_domain.engine.model.codec import tag_of
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play, PromptAnswer, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G12, G18
from counterturn_domain.engine.scene import Scene


class Triggered(Chance, Reaction):
    """The abilities of one owner that wait for one occasion. Each is checked again when its turn comes (G18)."""

    triggers = ()
    secret = True

    occasion: Occasion
    abilities: tuple[AbilityKey, ...]
    """Those that have yet to be considered."""
    idle: tuple[AbilityKey, ...] = ()
    """Those of them whose `if` did not hold at first. An earlier reaction may change that."""

    def reacts_to(self) -> Occasion:
        return self.occasion

    def offers(self, key: AbilityKey, ability: Ability) -> bool:
        return key in self.abilities

    def source_of(self, scene: Scene, key: AbilityKey) -> str | None:
        owned = next((one for one in abilities_of(scene.state, scene.me) if key_of(one) == key), None)
        context = fitting(scene.system, scene.state, scene.me, owned, self.occasion) if owned else None
        return context.source if context else None

    def rechecked(self, play: Play) -> Self | None:
        """The same frame with the occasion as it now is, or None if that is no longer going to happen."""
        now = present(play, self.occasion)
        if now is not None:
            return self if now.when == "leaving" else replace(self, occasion=now)
        for owned in self.owned(play.state):
            self._lapse(play, owned, "What set it off is no longer going to happen")
        return None

    def candidates(self, play: Play) -> Iterator[Owned]:
        """Each ability that is due and that nothing bars, with a record of why each other one is withheld."""
        for owned in self.owned(play.state):
            if not is_due(play.system, play.state, play[self.who], owned, self.occasion):
                self._lapse(play, owned, "What it waits for is no longer so")
            elif objection := first(self.barring(play, owned)):
                self.withhold(play, owned, objection)
            else:
                yield owned

    def barring(self, play: Play, owned: Owned) -> Objections:
        """What bars an ability that is due, apart from its own costs, uses and aim."""
        me, key = play[self.who], key_of(owned)
        if me.down and not is_own_fall(me, self.occasion):
            yield G12.forbids(f"{me.name} is down")
        if key in self.own_uses():
            yield stems_from_own_use(me.name)
        yield from too_deep(self)
        yield from retarget_objections(play, owned.definition.effects, contexts_of(me.id, owned, self.occasion)[0])

    def withhold(self, play: Play, owned: Owned, objection: Objection) -> None:
        """Records why an ability is not used. Its owner's side is told, unless that would give away a secret."""
        told = is_evident(play.system, play.state, play[self.who], owned, self.occasion)
        event = ReactionWithheld(self.who, tag_of(type(self)), objection, owned.definition.name)
        play.emit(event, "side" if told else "gm")

    def use(self, play: Play, scene: Scene, owned: Owned, answer: PromptAnswer) -> Frames:
        """Declares one of the abilities."""
        assert isinstance(answer.step, Declaration)
        return declare(play, scene, answer.step, answer.waived)

    def go_on_after(self, play: Play, rest: list[AbilityKey]) -> None:
        """Has these abilities considered once the one being used is over. They lie outside its chain."""
        if rest:
            play.stack.insert(0, replace(self, abilities=tuple(rest), kept=()))

    def owned(self, state: Encounter) -> list[Owned]:
        """Those of its abilities that the owner still has."""
        return [owned for owned in abilities_of(state, state.fighters[self.who]) if key_of(owned) in self.abilities]

    def _lapse(self, play: Play, owned: Owned, why: str) -> None:
        if key_of(owned) not in self.idle:
            self.withhold(play, owned, G18.forbids(why))


class AutomaticAbilities(Triggered, tag="automatic_ability"):
    """Uses an owner's automatic abilities, one after another. Each is paid for like any other."""

    timing = "automatic"

    def other_party(self) -> str | None:
        """A turn or a round of the owner's own has no other party, so the ability falls on the owner."""
        alone = (self.occasion.actor, self.occasion.subject) == (self.who, None)
        return self.who if alone and self.occasion.open is None else super().other_party()

    def run(self, play: Play) -> Frames:
        if (now := self.rechecked(play)) is None:
            return ()
        scene = Scene(play.system, play.state, play[self.who], "automatic", now)
        for owned in now.candidates(play):
            step = declaration_of(play.system, key_of(owned))
            if other := play.state.fighters.get(now.other_party() or ""):
                step = step.aimed_at(scene, other)
            if objection := first(objections(scene, step)):
                now.withhold(play, owned, objection)
                continue
            frames = now.use(play, scene, owned, PromptAnswer(step))
            now.go_on_after(play, list(self.abilities[self.abilities.index(key_of(owned)) + 1 :]))
            return frames
        return ()
