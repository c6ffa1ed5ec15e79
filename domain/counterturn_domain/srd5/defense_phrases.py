"""How stat blocks word resistances and immunities, and a sheet's words for those (S22)."""

import re

from counterturn_domain.error_messages import quoted

_PHYSICAL = r"(?:bludgeoning,? piercing,? (?:and |& )?slashing|b/?p/?s)(?: damage)?"
_MUNDANE = r"non-?magical"
_AGAINST_MUNDANE = re.compile(
    rf"(?:{_PHYSICAL} (?:from )?{_MUNDANE}|{_MUNDANE} {_PHYSICAL}|{_MUNDANE}(?= attacks| weapons))"
    r"(?: attacks| weapons)?"
    r"(?: (?:that aren['’]t|that are not|not made with) (?P<metal>silver|adamantine)(?:ed)?(?: weapons)?)?"
)


def in_a_sheets_words(cell: str) -> str:
    """A list of defenses, with one word for each. Raises ValueError for a phrase that has no such word."""
    text = _AGAINST_MUNDANE.sub(_word_for, " ".join(cell.lower().replace("\n", ";").split()))
    words = [piece.strip(" .").removesuffix(" damage") for piece in re.split(r"[,;|/&]|\band\b", text)]
    for word in words:
        if " " in word:
            raise ValueError(f"{quoted(word)} is not a type of damage or a condition, such as 'fire' or 'nonmagical'")
    return ", ".join(filter(None, words))


def _word_for(found: re.Match[str]) -> str:
    return f"nonmagical_non{found['metal']}" if found["metal"] else "nonmagical"
