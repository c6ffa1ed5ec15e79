"""Lists of rolls that have advantage or disadvantage, such as "Strength checks and Strength saving throws"."""

from counterturn_domain.engine.model.definitions import ConditionModifier
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.engine.model.luck import WrittenLuck
from counterturn_domain.srd5.bestiary.wording import all_of, pattern
from counterturn_domain.srd5.checks import SKILLS

_ATTACKS = "(?:strength-based |melee weapon |melee )?attack rolls"
_ROLL = f"(?:all )?(?:{_ATTACKS}|(?:ability|SCORE) checks|(?:SCORE )?saving throws)"
ROLLS = f"{_ROLL}(?:(?:,? and |, ){_ROLL})*"


def any_tag(*tags: str) -> tuple[Filter, ...]:
    """The alternatives of a filter that holds if what happens has one of these tags."""
    return tuple(Filter(tags=(tag,)) for tag in tags)


def modifiers_on(rolls: str, luck: WrittenLuck) -> list[ConditionModifier]:
    """A modifier for each roll of a list that `ROLLS` matches."""
    return [
        ConditionModifier(on="attack" if "attack" in roll else "check", luck=luck, only_if=_test_of(roll))
        for roll in dict.fromkeys(pattern(_ROLL).findall(rolls))
    ]


def _test_of(roll: str) -> Filter | None:
    score = next((word[:3] for word in all_of("SCORE", roll)), None)
    if "attack" in roll and score:
        return Filter(alternatives=any_tag("melee", "thrown"), negated=Filter(alternatives=any_tag("finesse", "spell")))
    if "attack" in roll:
        return Filter(tags=tags) if (tags := tuple(tag for tag in ("melee", "weapon") if tag in roll)) else None
    if "saving" in roll:
        return Filter(tags=(f"{score}_save" if score else "save",))
    if score:
        return Filter(alternatives=any_tag(score, *(skill for skill, its in SKILLS.items() if its == score)))
    return Filter(tags=("ability_check",))
