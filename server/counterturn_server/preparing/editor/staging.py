"""Sets up the tiny encounter in which a definition is tried, with whatever that definition needs to show itself."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from counterturn_domain.engine.mechanics.combatant_setup import new_combatant
from counterturn_domain.engine.model.content import PARTY, Content, Setup, Sheet
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, Definition, OwnGauge
from counterturn_domain.engine.model.effects import Adjust, Heal, flattened
from counterturn_domain.engine.model.filters import Filter, listed
from counterturn_domain.engine.model.references import overlaid
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import drawn
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.setups import read, starter_content
from counterturn_server.preparing.catalog import kinds_by_section
from counterturn_server.preparing.editor.scenes import DUMMY, FRIEND, HEIGHT, NEAR, OWNER, SCREEN, WIDTH, Scene

PRACTICE = "a_practice_spell"
BLOW = "a_practice_blow"
"""It stands in where a game offers no attack of its own."""

_BOARD = drawn("\n".join("".join(".#"[(x, y) in SCREEN] for x in range(WIDTH)) for y in range(HEIGHT)))
_TAGS_OF_THE_RULES = ("attack", "melee", "ranged", "weapon", "spell", "check", "hit", "failed")
_AMPLE = 10


class Stage:
    """This makes each scene's encounter for one definition. `needed` holds it, and all that it draws on."""

    def __init__(self, system: System, needed: Content, thing: Definition) -> None:
        self._system, self._thing = system, thing
        self._blank = system.casting.with_ample_means(system.sheet(id=OWNER, side=PARTY, at=(0, 0)))
        self._abilities = [it.expanded() for it in _definitions(needed) if isinstance(it, Ability)]
        self._filters = list(_filters(needed))
        self._starter = starter_content(system)
        content = overlaid(self._starter, needed)
        check = system.checks.names(new_combatant(system, content, self._blank, "0"))[0]
        strike = {"do": "attack", "with": check, "hit": [{"do": "damage", "amount": "1d4"}]}
        blow = self._made("abilities", {"name": "practice blow", "range": 5, "effects": [strike]})
        spells = {**content.spells, PRACTICE: self._practice_spell(check)}
        self._content = replace(content, spells=spells, abilities={**content.abilities, BLOW: blow})

    @property
    def wounded(self) -> bool:
        """Whether everybody starts at half health, so that healing shows and a bound on health is met."""
        heals = any(isinstance(effect, Heal) for it in self._abilities for effect in flattened(it.effects))
        creatures = (one for it in self._filters for one in (it.me, it.actor, it.subject, it.target) if one)
        return heals or any("health" in one.at_most for one in creatures)

    def setup(self, scene: Scene) -> Setup:
        order = list(dict.fromkeys([*(deed.who for deed in scene.deeds), *NEAR]))
        sheets = tuple(self._sheet(scene, who, len(order) - order.index(who)) for who in NEAR)
        return Setup("A trial", self._system.name, _BOARD, self._system.house_rules(), self._content, sheets)

    def _sheet(self, scene: Scene, who: str, initiative: int) -> Sheet:
        health = self._system.health.gauges(self._blank)
        left = {gauge: most // 2 for gauge, most in health.items() if self.wounded}
        return replace(
            self._blank,
            id=who,
            name=who.title(),
            side="foes" if who == DUMMY else PARTY,
            at=(NEAR | scene.places)[who],
            initiative=initiative,
            main_hand=self._weapon(ranged=scene.ranged),
            spells=(PRACTICE,),
            abilities=(BLOW,),
            gauges=self._own_gauges(),
            conditions=self._conditions_tested(who),
            starts_with=dict.fromkeys(health, 1) if who == scene.frail else left,
        )

    def _weapon(self, *, ranged: bool) -> str | None:
        """The starter set's first weapon of that kind."""
        weapons = self._starter.weapons.items()
        return next((key for key, it in weapons if (it.range > 30 if ranged else it.range == 5)), None)

    def _own_gauges(self) -> dict[str, OwnGauge]:
        """A gauge for each that is paid from or changed, and that the rules lack."""
        ruled = {"health", *self._system.gauges(self._content, self._blank)}
        named = {it.gauge: 0 for one in self._abilities for it in flattened(one.effects) if isinstance(it, Adjust)}
        for ability in self._abilities:
            named |= (ability.per_rank.pay if ability.per_rank else {}) | ability.pay
        return {gauge: OwnGauge(max(_AMPLE, price)) for gauge, price in named.items() if gauge not in ruled}

    def _conditions_tested(self, who: str) -> tuple[str, ...]:
        """Those that the ability's own filter asks for: of its owner, or else of the dummy."""
        wanted = self._thing.only_if if isinstance(self._thing, Ability) else None
        if wanted is None or who == FRIEND:
            return ()
        creatures = [(True, wanted.me), *((False, it) for it in (wanted.actor, wanted.subject, wanted.target))]
        mine = who == OWNER
        tested = (it.has for is_me, it in creatures if it and (is_me or listed(it.relation) == ("me",)) == mine)
        return tuple(name for names in tested for name in listed(names) if name not in ("down", "hidden"))

    def _practice_spell(self, check: str) -> Ability:
        """It calls for a check and deals damage, with whatever tag or type of damage the definition waits for."""
        immune = self._thing.immune if isinstance(self._thing, ConditionDefinition) else ()
        words = (*(tag for it in self._filters for tag in it.tags), *immune)
        tags = [word for word in dict.fromkeys(words) if word not in _TAGS_OF_THE_RULES]
        damage = {"do": "damage", "amount": "1d4+3", "type": next(iter(tags), None)}
        difficulty = int(self._system.checks.die.average) + 2
        effect = {"do": "check", "with": check, "difficulty": difficulty, "half": True, "fail": [damage]}
        return self._made("spells", {"name": "practice spell", "tags": tags[:10], "effects": [effect]})

    def _made(self, section: str, written: Raw) -> Ability:
        made: Ability = read(self._system, written, kinds_by_section(self._system)[section], "")
        return made


def _definitions(content: Content) -> Iterator[Definition]:
    return (it for by_id in asdict(content).values() for it in by_id.values() if isinstance(it, Definition))


def _filters(content: Content) -> Iterator[Filter]:
    """The filters of abilities and of modifiers, each with its first alternative."""
    for thing in _definitions(content):
        holders = thing.modifiers if isinstance(thing, ConditionDefinition) else ()
        for holder in (thing,) if isinstance(thing, Ability) else holders:
            if holder.only_if:
                yield from (holder.only_if, *holder.only_if.alternatives[:1])
