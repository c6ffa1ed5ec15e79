"""Foes who wait together, out of the turn order."""

from counterturn_domain.values import Name, Value, Word


class Group(Value):
    """An entry of `[[groups]]`. A sheet names its own as `group`."""

    id: Word
    name: Name = ""
