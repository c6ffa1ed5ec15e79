"""Foes who wait together, out of the turn order."""

from counterturn_domain.values import Name, Value, Word


class Group(Value):
    """An entry of `[[groups]]`, which gives a name to the group that sheets mean by their `group`."""

    id: Word
    name: Name = ""
    one_initiative: bool = False
    """Whether its members share one initiative, rolled by the first of them to need it (G54)."""
