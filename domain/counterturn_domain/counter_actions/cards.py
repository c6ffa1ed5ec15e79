"""What cards say of the keys and conditions of `counter-actions`."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from counterturn_domain.counter_actions.armor import TURNS
from counterturn_domain.counter_actions.content import Armor, Weapon
from counterturn_domain.counter_actions.power import Power
from counterturn_domain.engine.model.content import Content, Supply
from counterturn_domain.engine.model.definitions import Ability, Definition
from counterturn_domain.engine.system_parts.cards import ENGINE_CONDITIONS, Cards

_LOADING = {
    **dict.fromkeys(("arrow", "sling", "pistol_crossbow"), "a free action"),
    "chamber": "a free action a bullet",
    "crossbow": "1 action",
    "ram_rod": "2 actions a bullet",
}
_COUNTERS = {"appears": "comes into sight", "in_reach": "comes within reach", "attacks": "attacks", "casts": "casts"}


class ActionCards(Cards):
    """The words for weapons, armor, items and long spells."""

    icons = {"feinted": "distraction", "jammed": "spanner"}
    conditions = {
        **ENGINE_CONDITIONS,
        "prone": "I cannot move until I stand up, for 1 action and half my speed.",
        "helpless": "I am open to a coup de grace. The GM says what else it means.",
        "feinted": "My next roll is unlucky.",
        "defensive_stance": "+2 to my defense, and I stay where I am, until my next turn starts.",
    }

    names = {"one_handed": "one-handed", "two_handed": "two-handed"}
    steps = {"armors": (None, "armor")}

    def spelled_out(self, ability: Ability) -> Ability:
        """What takes full turns costs no actions besides (C34)."""
        shared = ability.expanded()
        if isinstance(ability, Power) and ability.rounds:
            return replace(shared, pay={gauge: due for gauge, due in shared.pay.items() if gauge != "actions"})
        return shared

    def facts(self, known: Content, thing: Definition) -> Iterable[str]:
        match thing:
            case Weapon():
                yield from _weapon(thing, self.name(thing.used_with))
            case Armor():
                yield f"I defend with {thing.defense}."
                if thing.reduction:
                    yield f"It takes {thing.reduction} off the damage of a weapon's hit."
                yield f"Donning it takes {_counted(TURNS[thing.kind], 'full turn')}."
            case Supply():
                yield from _item(thing)
            case Power() if thing.counter:
                yield f"It can be a counter action, when an enemy {_COUNTERS[thing.counter]}."
            case Power() if thing.rounds:
                yield f"Takes {_counted(thing.rounds, 'full turn')}, and losing health makes me begin again."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _weapon(weapon: Weapon, skill: str) -> Iterator[str]:
    yield f"{'Two' if weapon.hands == 2 else 'One'}-handed."
    yield f"An attack costs 2 actions, and rolls d10 + my {skill} skill."
    if weapon.thrown:
        yield "Thrown: it lands on the target's tile."
    if weapon.loading:
        yield f"It holds {_counted(weapon.capacity, 'shot')}, and loading is {_LOADING[weapon.loading]}."
    if weapon.powered:
        yield f"Powered, with {_counted(weapon.charges, 'charge')}. It jams on a natural 1."
    if weapon.burst_damage:
        yield f"A burst spends a charge to add {weapon.burst_damage}."


def _item(item: Supply) -> Iterator[str]:
    if item.poison:
        yield f"Poison: for 3 actions, it adds {item.poison} to a weapon's next wound."
        return
    price = "1 action from the belt, or 2 from the pack" if item.actions is None else _counted(item.actions, "action")
    if "actions" in item.pay:
        yield "It is used up."
    elif item.heal or item.effects or not item.traits:
        yield f"Using it up costs {price}."
    if item.medical:
        yield "A medical supply: several can be used in one treatment."
