"""Reads an attack as stat blocks and trackers write it, such as `Longsword +5 to hit, 7 (1d8 + 3) slashing`."""

import re

from counterturn_domain import dice
from counterturn_domain.engine.model.columns import AttackKeys
from counterturn_domain.error_messages import quoted
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import numbers

_DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?)*"
_DAMAGE = re.compile(
    rf"(?:\d{{1,4}} ?\( ?(?P<averaged>{_DICE}) ?\)|(?P<dice>{_DICE}|\d{{1,4}}))"
    r"(?:,? \(?(?!damage)(?P<type>[a-z]{3,20})\)?)?(?: damage)?\.?"
)
_PLUS = re.compile(r",? (?:plus|and) |(?<=[a-z)]) ?\+ ?")
"""What stands between two types of damage. A `+` after a digit belongs to the dice."""
_BONUS = re.compile(
    r"(?P<name>[^\d+-]*?)(?:1?d20 ?)?(?P<bonus>[+-]? ?\d{1,2})(?![\dd])(?: to hit)?[ ,;:/]*(?P<rest>.*)"
)


def read_damage(keys: AttackKeys, cell: str) -> dict[str, str]:
    """The keys that `5`, `7 (1d8 + 3) slashing` or `1d8+3 slashing plus 1d6 fire` sets."""
    read = dict[str, str]()
    parts = _PLUS.split(numbers.plain(cell), maxsplit=1)
    for part, names in zip(parts, ((keys.damage, keys.type), (keys.extra_damage, keys.extra_type)), strict=False):
        if not (found := _DAMAGE.fullmatch(part)):
            examples = "'1d8+3' or '1d8+3 slashing plus 1d6 fire'"
            raise UnusableFile(f"{quoted(cell)} is not the damage of one attack, such as {examples}")
        read |= _keys_of(found, *names)
    return read


def _keys_of(found: re.Match[str], dice_key: str, type_key: str) -> dict[str, str]:
    notation = (found["averaged"] or found["dice"]).replace(" ", "")
    try:
        dice.parse(notation)
    except ValueError as fault:
        raise UnusableFile(str(fault)) from fault
    return {dice_key: notation} | ({type_key: found["type"]} if found["type"] else {})


def read_extra_damage(keys: AttackKeys, cell: str) -> dict[str, str]:
    """The keys that a column for the second type of damage sets, with a cell such as `1d6 fire`."""
    if not (found := _DAMAGE.fullmatch(numbers.plain(cell))):
        raise UnusableFile(f"{quoted(cell)} is not damage of one type, such as '1d6 fire'")
    return _keys_of(found, keys.extra_damage, keys.extra_type)


def name_in_attack(cell: str) -> str:
    """What stands before the bonus, such as `longbow` in `Longbow +4`."""
    found = _BONUS.fullmatch(numbers.plain(cell))
    return found["name"] if found else ""


def read_attack(keys: AttackKeys, cell: str) -> dict[str, int | str]:
    """The keys that a bonus to hit sets, with those of any damage that follows it."""
    text = numbers.plain(cell)
    if (bonus := numbers.whole(text)) is not None:
        return {keys.bonus: bonus}
    if not (found := _BONUS.fullmatch(text)):
        raise UnusableFile(f"{quoted(cell)} is not a bonus to hit, such as '+5' or '+5, 1d8+3 slashing'")
    rest = found["rest"][1:-1] if found["rest"].startswith("(") and found["rest"].endswith(")") else found["rest"]
    return {keys.bonus: int(found["bonus"].replace(" ", "")), **(read_damage(keys, rest) if rest else {})}
