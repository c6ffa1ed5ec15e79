"""Works out which cards an audience may read: those of its own combatants, and of the conditions that it sees."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from counterturn_domain.engine.model import effects as kinds
from counterturn_domain.engine.model.bearing import abilities_of, bears
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.content import Content, Supply
from counterturn_domain.engine.model.content_cache import per_content, per_encounter
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, Definition, Gear
from counterturn_domain.engine.model.icons import thing_icon
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.engine.system_parts.cards import SheetCard
from counterturn_domain.values import cached_property
from counterturn_projections.views.cards.summary import summary
from counterturn_projections.views.cards.words import capitalized, title
from counterturn_projections.wire.view import RuleCard

_STEPS: dict[str, tuple[str | None, str]] = {
    "spells": ("cast", "spell"),
    "abilities": ("ability", "name"),
    "items": ("use", "item"),
    "weapons": (None, "weapon"),
}
_UNDEFINED = "The GM says what it means."

Need = tuple[str | SheetCard, bool]
"""A card that a combatant calls for, and whether its sheet lists that among what it can do."""


@per_content
def _made(content: Content) -> dict[str, RuleCard]:
    """The cache of `Catalog.card`."""
    return {}


class Catalog:
    """This makes the cards of one set of definitions, each when it is first asked for."""

    def __init__(self, system: System, content: Content) -> None:
        self.system, self.content, self._made = system, content, _made(content)

    @cached_property
    def _sections(self) -> dict[str, Any]:
        return asdict(self.content) | self.system.cards.built_in(self.content)

    def needs(self, seen: Encounter, one: Combatant, *, trusted: bool) -> tuple[Need, ...]:
        """The cards that one combatant calls for. It is given as the audience knows it."""
        cache: dict[object, tuple[Combatant, tuple[Need, ...]]] = per_encounter(self.content, _needs_of)
        kept = cache.get((one.id, trusted))
        if kept is None or calls_for_others(kept[0], one):
            kept = cache[one.id, trusted] = one, _needs_of(self.system, seen, one, trusted=trusted)
        return kept[1]

    def card(self, key: str) -> RuleCard:
        """The card with this key, which is a section, a dot and an id."""
        if key not in self._made:
            self._made[key] = self._make(*key.split(".", 1))
        return self._made[key]

    def _make(self, section: str, what: str) -> RuleCard:
        thing, words = self._sections[section].get(what), self.system.cards
        said = summary(self.system, self.content, thing) if thing else ""
        if section == "conditions":
            said = f"{words.conditions.get(what, '')} {said}".strip()
        do, field = words.steps.get(section) or _STEPS.get(section, (None, ""))
        return RuleCard(
            name=title(thing, what),
            kind="ability" if section == "abilities" else section.removesuffix("s"),
            summary=said or ("" if thing and thing.text else _UNDEFINED),
            text=thing.text if thing else "",
            step=({"do": do} if do else {}) | ({field: what} if field else {}),
            see=tuple(dict.fromkeys(self._named_in(thing))) if thing else (),
            icon=thing_icon(section, title(thing, what), (thing.icon if thing else "") or words.icons.get(what, "")),
        )

    def _named_in(self, thing: Definition) -> Iterator[str]:
        """The keys of the other cards that its summary speaks of."""
        if isinstance(thing, Gear | Supply):
            yield from (f"conditions.{name}" for name in thing.traits)
        if isinstance(thing, Ability):
            for effect in kinds.flattened(thing.expanded().effects):
                if isinstance(effect, kinds.Apply | kinds.Zone):
                    yield f"conditions.{effect.condition}"
                elif isinstance(effect, kinds.Use):
                    yield from map(self._ability_key, effect.choices)
        if isinstance(thing, ConditionDefinition):
            yield from (f"conditions.{name}" for name in thing.includes)
            if thing.aura:
                yield f"conditions.{thing.aura.condition}"
            for key in map(self._ability_key, thing.grants):
                granted = self._sections[key.partition(".")[0]].get(key.partition(".")[2])
                yield from self._named_in(granted) if isinstance(granted, Ability) and granted.automatic else (key,)

    def _ability_key(self, what: str) -> str:
        return f"{'abilities' if what in self.content.abilities else 'spells'}.{what}"

    def _is_secret(self, key: str) -> bool:
        section, _, what = key.partition(".")
        return section == "conditions" and what in self.content.conditions and self.content.conditions[what].secret

    def cards(self, needs: dict[str, tuple[Need, ...]], own: Iterable[str], more: Iterable[str]) -> dict[str, RuleCard]:
        """The cards that these combatants need, `more` of them by key, and all that those speak of.

        A secret condition is reached only from the cards of the audience's `own` combatants.
        """
        asked = [*needs.items()], [*own], [*more]
        # The last answer is kept, since a replay asks the same for line after line.
        cache: dict[object, tuple[object, dict[str, RuleCard]]] = per_encounter(self.content, Catalog)
        latest = cache.get(())  # Read once, since another thread may be asking for another audience.
        if latest is None or asked != latest[0]:
            latest = cache[()] = asked, self._gather(needs, *asked[1:])
        return latest[1]

    def _gather(self, needs: dict[str, tuple[Need, ...]], own: list[str], more: list[str]) -> dict[str, RuleCard]:
        holders: dict[str | SheetCard, list[str]] = {}
        for who, needed in needs.items():
            for what, listed in needed:
                holders.setdefault(what, []).extend([who] * listed)
        mine = [what for who in own for what, _ in needs[who] if isinstance(what, str)]
        seen = [*(what for what in holders if isinstance(what, str)), *more]
        keys = self._reached(mine, secrets=True) | self._reached(seen, secrets=False)
        cards = {key: self.card(key) for key in sorted(keys)}
        for key, card in cards.items():
            if not keys.issuperset(card.see):
                cards[key] = replace(card, see=tuple(it for it in card.see if it in keys))
        for what, who_all in holders.items():
            if isinstance(what, SheetCard):
                card = RuleCard(capitalized(what.name), what.kind, " ".join(what.facts), step=dict(what.step))
                cards[f"sheets.{who_all[0]}.{what.id}"] = replace(card, holders=tuple(who_all))
            elif who_all:
                cards[what] = replace(cards[what], holders=tuple(who_all))
        return cards

    def _reached(self, roots: list[str], *, secrets: bool) -> set[str]:
        found, waiting = set(roots), [*dict.fromkeys(roots)]
        while waiting:
            named = self.card(waiting.pop()).see
            new = [key for key in named if key not in found and (secrets or not self._is_secret(key))]
            waiting += new
            found.update(new)
        return found


def _needs_of(system: System, seen: Encounter, one: Combatant, *, trusted: bool) -> tuple[Need, ...]:
    needs: list[Need] = [(f"conditions.{borne.id}", False) for borne in bears(seen, one)]
    if trusted:
        needs += [(f"{item.kind}s.{item.what}", False) for item in one.gear]
        needs += [(key, False) for key in system.cards.open_to(seen, one)]
        needs += [(card, True) for card in system.cards.on_sheet(seen.content, one.sheet)]
        needs += [
            (f"{owned.section}.{owned.id}", True)
            for owned in abilities_of(seen, one)
            if not (owned.granted_by and owned.definition.automatic)
        ]
    return tuple(needs)


def calls_for_others(old: Combatant, new: Combatant) -> bool:
    """Whether a change to a combatant may change which cards it needs."""
    if old.sheet is not new.sheet or old.side != new.side or old.gear != new.gear:
        return True
    return old.marks is not new.marks and old.all(ConditionMark) != new.all(ConditionMark)
