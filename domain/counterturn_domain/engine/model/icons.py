"""Which icon a creature or a definition has: the one that it names, or else the one that its name calls for.

A default follows only from what anybody who sees the thing is told anyway, so it gives nothing away.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from zlib import crc32

from counterturn_domain.engine.model.content import PARTY, Sheet
from counterturn_domain.engine.model.icon_set import ICON_GROUPS
from counterturn_domain.error_messages import quoted, suggestion

ICONS = frozenset(name for group in ICON_GROUPS.values() for name in group)

Words = dict[str, str]
"""The icon that each word calls for. Two words in a row are joined by an underscore."""


def _words(*groups: str) -> Words:
    """Where two groups have a word, the first counts."""
    return {word: icon for it in reversed(groups) for icon, words in ICON_GROUPS[it].items() for word in words.split()}


_PEOPLE, _ANY = _words("People"), _words(*ICON_GROUPS)
_CREATURES = _words("Monsters", "Animals"), _PEOPLE, _words("Weapons")
_HEROES = _PEOPLE, _words("Monsters")
_POWERS = _words("Magic", "Conditions"), _ANY
_BY_SECTION: dict[str, tuple[tuple[Words, ...], str]] = {
    "weapons": ((_words("Weapons"), _ANY), "crossed-swords"),
    "armors": ((_words("Gear"),), "breastplate"),
    "items": ((_words("Gear"), _ANY), "swap-bag"),
    "conditions": ((_words("Conditions", "Magic"), _ANY), "sparkles"),
    "spells": (_POWERS, "magic-swirl"),
}
"""The words to try, in order, and the icon of a name that has none of them."""
_BY_BODY = {
    "four_legged": "beast-eye",
    "winged": "wyvern",
    "serpent": "snake",
    "many_legged": "masked-spider",
    "shapeless": "slime",
}
_SOME_HERO = ("barbute", "visored-helm", "elf-helmet", "light-helm", "closed-barbute", "crested-helmet")
_SOME_FOE = ("brutal-helm", "horned-helm", "cowled", "viking-helmet", "black-knight-helm", "hooded-figure")


def _known(icon: str) -> str:
    """The icon of this name, be it typed as "Wolf head" or "wolf_head". An empty string if there is none."""
    spelled = icon if not icon or icon in ICONS else "-".join(icon.lower().replace("_", " ").split())
    return spelled if spelled in ICONS else ""


def icon_faults(icon: str) -> Iterator[str]:
    """A fault if there is no icon of this name. An empty one stands for the default."""
    if icon and not _known(icon):
        nearest = suggestion(icon, sorted(ICONS))
        if icon.lower() in _ANY:
            nearest = f"; the nearest is {_ANY[icon.lower()]!r}"
        yield f"there is no icon {quoted(icon)}{nearest or '; the picker shows those that there are'}"


def _called_for(name: str, tiers: tuple[Words, ...]) -> str:
    """Two words count over one, and a later word over an earlier: a giant spider is a spider."""
    words = re.findall(r"[^\W\d_]+", name.lower())[::-1]
    pairs = [f"{first}_{second}" for second, first in pairwise(words)]
    singles = [form for word in words for form in (word, word.removesuffix("s"))]
    return next((tier[it] for tried in (pairs, singles) for tier in tiers for it in tried if it in tier), "")


def icon_in_name(name: str) -> str:
    """The icon of the creature that a name speaks of, or an empty string."""
    return _called_for(name, _CREATURES)


def creature_icon(name: str, side: str, sheet: Sheet) -> str:
    """One whose name says nothing goes by its body and its size. Copies of it look alike."""
    if chosen := _known(sheet.icon):
        return chosen
    # A hero called Raven is no bird.
    hero = side == PARTY and sheet.body == "person"
    if icon := _called_for(name, _HEROES if hero else _CREATURES) or _BY_BODY.get(sheet.body):
        return icon
    if sheet.size > 1:
        return "gluttonous-smile"
    some = _SOME_HERO if hero else _SOME_FOE
    return some[crc32(name.rstrip("0123456789 ").encode(errors="replace")) % len(some)]


def thing_icon(section: str, name: str, chosen: str = "") -> str:
    """The icon of a weapon, a spell, a condition or the like, whose definition has `chosen` one or has not."""
    tiers, plain = _BY_SECTION.get(section, (_POWERS, "star-swirl"))
    return _known(chosen) or _called_for(name, tiers) or plain
