"""What a card says of a spell's level, its slot and its concentration."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.srd5.definitions import Spell


def without_level(ability: Ability) -> Ability:
    """An ability in the shared keys, less what `spell_facts` says in their place."""
    shared = ability.expanded()
    if not isinstance(ability, Spell):
        return shared
    if ability.also and ability.text:  # Several moments make too long a sentence, and its own text says when.
        shared = replace(shared, when=None, also=(), only_if=None)
    return replace(shared, rank=1, per_rank=None)


def spell_facts(spell: Spell) -> Iterator[str]:
    step = spell.per_rank
    gains = [str(step.dice)] if step and step.dice else []
    gains += [f"{spell.pool_per_level} hit points"] if spell.pool_per_level else []
    if step and step.targets and spell.rank:
        gains.append(f"{step.targets} target{'s' * (step.targets > 1)}")
    yield f"A spell of level {spell.rank}, which takes a slot." if spell.rank else "A cantrip, which takes no slot."
    if spell.hit_point_pool:
        yield f"It takes in {spell.hit_point_pool} hit points of creatures, the weakest first."
    if gains:
        each = "Each higher level of slot" if spell.rank else "Each of my levels 5, 11 and 17"
        yield f"{each} adds {' and '.join(gains)}."
    if spell.takes_concentration:
        yield "It takes concentration."
