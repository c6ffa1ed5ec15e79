"""The base of the declarations that use a spell, an ability or an item, on a turn or in answer to something (G23)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting import fields
from counterturn_domain.engine.abilities.casting.aiming import Aim, reach_in, targets_in_words
from counterturn_domain.engine.abilities.casting.area_fields import AreaChoices
from counterturn_domain.engine.abilities.casting.listed_areas import aim_in, is_listed
from counterturn_domain.engine.abilities.casting.payment import Price, price_of, rank_for
from counterturn_domain.engine.abilities.casting.release import Release, release_of
from counterturn_domain.engine.abilities.casting.uses import spend_use, use_objections, uses_note
from counterturn_domain.engine.abilities.for_the_bot.hints import appraised_hint, is_limited, is_plain, plain_hint
from counterturn_domain.engine.abilities.outlines import Outline, definition, names_target, outline_of
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey, Chance
from counterturn_domain.engine.declarations import Aimed, Cost
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G23
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Words


class Invoke(Aimed, kw_only=True):
    """Uses one definition of a `section`. A game subclasses it by tag, for limits of its own."""

    rule = G23
    range_rule: ClassVar[Rule] = G23
    group = "Spells and abilities"
    purposes = ("attack", "heal", "aid")
    readiable = True
    section: ClassVar[str]
    lack: ClassVar[str]
    doing: ClassVar[str] = "use"

    targets: Words = ()
    at: Tile | None = None
    rank: Annotated[int, Meta(ge=0, le=100)] | None = None

    @property
    def key(self) -> AbilityKey:
        raise NotImplementedError

    @classmethod
    def owned(cls, scene: Scene) -> list[str]:
        """The ids of those of its section that the declarer has."""
        return [one.id for one in abilities_of(scene.state, scene.me) if one.section == cls.section]

    @property
    def named(self) -> tuple[str, ...]:
        """The targets that it names."""
        return (self.target, *self.targets) if self.target and self.target not in self.targets else self.targets

    @classmethod
    def _outlines(cls, scene: Scene) -> dict[AbilityKey, Outline]:
        return {(cls.section, it): outline_of(scene.state.content, (cls.section, it)) for it in cls.owned(scene)}

    def is_owned(self, scene: Scene) -> bool:
        return self.key in scene.remembered(self.section, self._outlines)

    def outline(self, scene: Scene) -> Outline:
        """The ability that is meant. Raises `Impossible` unless the declarer has it."""
        if (outline := scene.remembered(self.section, self._outlines).get(self.key)) is None:
            raise self.rule.rules_out(f"{scene.me.name} {self.lack}")
        return outline

    def paid_rank(self, scene: Scene) -> int | None:
        """The rank at which it was paid for by an earlier declaration, in a game where an ability takes several."""
        return None

    def rank_in(self, scene: Scene) -> int:
        if (paid := self.paid_rank(scene)) is not None:
            return paid
        if self.rank is not None:
            return self.rank
        ability = self.outline(scene).ability
        least = rank_for(ability, len(self.named))
        return next((rank for rank in scene.system.casting.ranks_left(scene, ability) or () if rank >= least), least)

    def price(self, scene: Scene) -> Price:
        # One menu has both manners, and a spell that is being held has a rank of its own in one of them.
        return scene.remembered((self, scene.how), lambda it: price_of(it, self.outline(it).ability, self.rank_in(it)))

    def lands(self, scene: Scene) -> bool:
        """Whether its effects follow from this declaration. In some games, an ability takes several."""
        return True

    def context(self, scene: Scene) -> Context:
        """The roles and the numbers with which it starts, and the target that it has if it names none."""
        outline, chance = self.outline(scene), scene.question
        owned = abilities_of(scene.state, scene.me) if scene.me.marks else ()
        by = next((one.granted_by for one in owned if (one.section, one.id) == self.key), None)
        settled = chance.source_of(scene, self.key) if isinstance(chance, Chance) else None
        return Context(
            me=scene.me.id,
            target=fields.likely_target(scene, outline),
            source=settled or (by.source if by else None),
            stacks=by.stacks if by else 1,
            occasion=chance.reacts_to() if isinstance(chance, Chance) else Occasion(),
            at=self.at,
            rank=self.rank_in(scene),
        )

    def _aim(self, scene: Scene) -> Aim:
        return aim_in(scene, self.outline(scene), self.context(scene), self.named, (self.rule, self.range_rule))

    def cost(self, scene: Scene) -> Cost:
        return self.price(scene).pools

    def is_counted(self, scene: Scene) -> bool:
        return self.outline(scene).ability.when is None

    def is_timely(self, scene: Scene) -> bool:
        """Whether this is a moment for it: a turn for one with no `when`, or else a chance that offers it."""
        ability, chance = self.outline(scene).ability, scene.question
        return chance.offers(self.key, ability) if isinstance(chance, Chance) else ability.when is None

    def objections(self, scene: Scene) -> Objections:
        ability, chance = self.outline(scene).ability, scene.question
        if isinstance(chance, Chance):
            yield from chance.objections_to(scene, self.key, ability)
        if not self.is_timely(scene):
            why = "is no answer to that" if chance else "can be used only when something sets it off"
            raise self.rule.rules_out(f"{ability.name.capitalize()} {why}")
        if self.rank is not None and not (top := ability.highest_rank) >= self.rank >= ability.rank:
            word = scene.state.content.sentences.rank
            ranks = f"{word}s {ability.rank} to {top}" if top > ability.rank else f"{word} {top}"
            raise self.rule.rules_out(f"{ability.name.capitalize()} has only {ranks}")
        yield from self.spending_objections(scene)
        test = ability.only_if if ability.when is None and not names_target(ability.only_if) else None
        if test and Evaluator(scene.system, scene.state, self.context(scene)).holds(test) is False:
            yield self.rule.forbids(f"{scene.me.name} does not meet the conditions for {ability.name} just now")

    def spending_objections(self, scene: Scene) -> Objections:
        """Why the declarer cannot `spend` what it takes."""
        if self.paid_rank(scene) is None:
            if scene.me.marks:
                yield from use_objections(scene.me, self.key, self.outline(scene).ability)
            yield from self.price(scene).objections(scene, self.rule)

    def spend(self, play: Play, scene: Scene) -> None:
        """Takes all that it costs besides the pools."""
        self.price(scene).pay_gauges(play, scene)
        spend_use(play, scene.me.id, self.key, self.outline(scene).ability)

    def aim(self, scene: Scene) -> Objections:
        return self._aim(scene).objections()

    def aim_when_readied(self, scene: Scene) -> Objections:
        return self._aim(scene).count_objections() if self.targets else ()

    def reach(self, scene: Scene) -> int | None:
        outline = self.outline(scene)
        if outline.ability.affects or outline.ability.only_if or scene.me.down:
            return None
        return reach_in(scene.system, scene.state, scene.me, outline, automatic=False)

    def aimed_at(self, scene: Scene, trigger: Combatant) -> Self:
        """One that the declarer no longer has stays as it is, to be refused."""
        wants_aim = not (self.at or self.targets) and self.is_owned(scene) and self.outline(scene).is_aimed
        return super().aimed_at(scene, trigger) if wants_aim else self

    def fizzles_if_down(self, scene: Scene) -> str | None:
        outline = self.outline(scene)
        return self.target if outline.takes_target and not outline.heals else None

    def harms(self, scene: Scene) -> bool:
        return self.outline(scene).intent == "harm"

    def reveals(self, scene: Scene) -> bool:
        return self.section == "spells" or self.harms(scene)

    def tags(self, scene: Scene) -> tuple[str, ...]:
        outline = self.outline(scene)
        return (*("attack",) * (outline.attacks and self.lands(scene)), *outline.tags)

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        outline = self.outline(scene)
        if outline.aimed_area is None or is_listed(scene, outline):
            return fields.wasted_on(scene, outline, target)
        return AreaChoices(scene, outline, outline.aimed_area).warning_at(self._aim(scene).tile() or scene.me.at)

    def perform(self, play: Play, scene: Scene) -> Frames:
        if isinstance(scene.question, Chance):  # So that nothing that comes of it sets it off again (G27).
            play.chain = (*play.chain[:-1], replace(play.chain[-1], ability=self.key))
        if self.paid_rank(scene) is None:
            self.spend(play, scene)
        aim, ability = self._aim(scene), self.outline(scene).ability
        context = replace(self.context(scene), at=aim.settle(play), targets=tuple([one.id for one in aim.targets()]))
        release = self.release(scene.system, scene.state, context, automatic=scene.how == "automatic")
        return [replace(release, only_if=aim.untested()) if ability.only_if and not ability.when else release]

    def release(self, system: System, state: Encounter, context: Context, *, automatic: bool = False) -> Release:
        """The frame that brings it about, once it is paid for and aimed. Nobody reacts to an automatic one."""
        context = replace(context, ability=self.key, rule=self.rule.id)
        return release_of(
            system, state, outline_of(state.content, self.key), context, self.range_rule, automatic=automatic
        )

    def title(self, state: Encounter) -> str:
        """The ability as a sentence names it."""
        return definition(state.content, self.key).name

    def aimed_title(self, state: Encounter, me: str | None = None) -> str:
        """The title with where it is aimed, as in "spark at Bram". It does not say that it is aimed at `me`."""
        outline = outline_of(state.content, self.key)
        named = () if set(self.named) == {me} or not outline.is_aimed else self.named
        rank = "" if self.rank in (None, outline.ability.rank) else f" at {state.content.sentences.rank} {self.rank}"
        aim = f" at {list(self.at)}" if self.at else targets_in_words(state, outline, named)
        return f"{self.title(state)}{aim}{',' * bool(aim and rank)}{rank}"

    def phrase(self, scene: Scene) -> str:
        return f"{self.doing}s {self.aimed_title(scene.state, scene.me.id)}"

    def intent(self, state: Encounter) -> str:
        return f"{self.doing} {self.aimed_title(state)}"

    def hint(self, scene: Scene) -> Hint | None:
        if any(self.spending_objections(scene)):
            return None
        outline = self.outline(scene)
        if is_plain(scene, outline):
            hint = plain_hint(scene, outline)
        else:
            hint = scene.remembered((self, "hint", self.paid_rank(scene)), self._appraised)
        limited = self.paid_rank(scene) is None and is_limited(scene, outline, self.price(scene))
        return hint and replace(hint, limited=limited)

    def _appraised(self, scene: Scene) -> Hint:
        outline = self.outline(scene)
        ability, ranks = outline.ability, [self.rank_in(scene)]
        if ability.per_rank and not ability.per_rank.targets and self.paid_rank(scene) is None:
            ranks = fields.affordable_ranks(scene, ability)
        return appraised_hint(scene, outline, replace(self.context(scene), at=None), ranks)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for step in cls._timely(scene):
            yield from step.own_forms(scene)

    @classmethod
    def forms_at_hand(cls, scene: Scene) -> Iterable[Form]:
        """An area takes trying each tile in range, so it waits to be asked for, unless it has been begun."""
        for step in cls._timely(scene):
            if not fields.aims_at_a_tile(scene, step.outline(scene)) or step.paid_rank(scene) is not None:
                yield from step.own_forms(scene)

    @classmethod
    def _timely(cls, scene: Scene) -> Iterator["Invoke"]:
        """A prompt names the engine's class among its answers, so this turns to the system's own."""
        kind = scene.system.steps[cls.do()]
        assert issubclass(kind, Invoke)
        for _, name in scene.remembered(kind.section, kind._outlines):
            if (step := kind(name)).is_timely(scene):  # type: ignore[call-arg]
                yield step

    def own_forms(self, scene: Scene) -> Iterable[Form]:
        """Its one form, or one for each rank if that decides both how many targets it has and how much it does."""
        outline = self.outline(scene)
        ability, paid = outline.ability, self.paid_rank(scene)
        ranks = fields.affordable_ranks(scene, ability) if paid is None else [paid]
        if ability.per_rank and ability.per_rank.targets and ability.per_rank.dice:
            return [replace(self, rank=rank)._form(scene, [rank]) for rank in ranks]
        return [self._form(scene, ranks)]

    def _form(self, scene: Scene, ranks: list[int]) -> Form:
        outline = self.outline(scene)
        asked = fields.fields_at(scene, outline, ranks)
        step = replace(self, at=asked[0].choices[0][0]) if asked and asked[0].area and asked[0].choices else self
        label = fields.label_of(scene, outline.ability, ranks[0], with_rank=self.rank is not None)
        warning = fields.form_warning(scene, outline, lands=self.lands(scene))
        around = outline.area.size if outline.area and outline.area.shape == "around" else None
        return Form(step, label, asked, warning, note=uses_note(scene.me, self.key, outline.ability), around=around)
