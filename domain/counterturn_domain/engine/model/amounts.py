"""The numbers in abilities and conditions: sums of dice and of names, such as `1d6+me.might`."""

import re
from functools import lru_cache
from typing import Literal, get_args

from counterturn_domain import dice
from counterturn_domain.dice import Dice
from counterturn_domain.dice.notation import LONGEST
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.values import Number, Value

Amount = Number | str
Scale = Literal["half", "double", "none"]

Role = Literal["target", "me", "actor", "subject", "source"]
"""The creatures that an ability can speak of. `Context` says who each is."""
PLAIN_NAMES = ("rank", "act.rank", "stacks", "margin", "amount", "dealt", "hits")
"""The numbers that belong to no creature. The others are a role, a dot, and a gauge or a check."""

_NAMED_TERM = re.compile(r"(^|[+-]) ?(?!d[0-9%])([^\W\d][\w.]*) ?(?=[+-]|$)")


class Sum(Value, gc=True):
    """An amount once it is read: its dice and flat bonus, and the names that are added to them."""

    dice: Dice
    names: tuple[tuple[int, str], ...] = ()
    """Each with its sign, 1 or -1."""


@lru_cache(maxsize=1024)
def read_amount(amount: Amount) -> Sum:
    """Reads an amount. Raises ValueError, in words for whoever typed it."""
    if isinstance(amount, int):
        return Sum(Dice(flat=amount))
    if len(amount) > LONGEST:
        raise ValueError(f"an amount is written in at most {LONGEST} characters, and this has {len(amount):,}")
    text = " ".join(amount.lower().replace("\N{MINUS SIGN}", "-").split())
    names: list[tuple[int, str]] = []

    def take(term: re.Match[str]) -> str:
        check_name(term[2])
        if text.count("(", 0, term.start()) != text.count(")", 0, term.start()):
            raise ValueError(f"{quoted(amount)}: a name can be added or taken away, but not put in brackets")
        names.append((-1 if term[1] == "-" else 1, term[2]))
        return f"{term[1]}0"

    return Sum(dice.parse(_NAMED_TERM.sub(take, text)), tuple(names))


def check_name(name: str) -> None:
    """Raises ValueError unless a number can go by this name."""
    role, _, rest = name.partition(".")
    if name not in PLAIN_NAMES and not (rest and role in get_args(Role)):
        near = suggestion(name, PLAIN_NAMES) or f"; for one of the owner's own, write 'me.{name[:64]}'"
        raise ValueError(f"no number is called {quoted(name)}{near}")


def check_amounts(*amounts: Amount | None) -> None:
    for amount in amounts:
        if amount is not None:
            read_amount(amount)


def scaled(number: int, scale: Scale | None) -> int:
    """The number halved, doubled or made nothing. A fraction is dropped."""
    return {None: number, "half": int(number / 2), "double": number * 2, "none": 0}[scale]
