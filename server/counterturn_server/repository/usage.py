"""How many bytes a table has stored, for its size limits."""

from msgspec import Struct

from counterturn_projections.audit.history import AppliedEntry
from counterturn_server.repository.budgets import budget_of


class Usage(Struct, frozen=True):
    """Usage is the size of a table's entries, by what they are charged to."""

    entry_bytes: int = 0
    budgets: dict[str, int] = {}
    """The bytes of the entries that are charged to each budget, and so not to play."""

    @property
    def play_bytes(self) -> int:
        return self.entry_bytes - sum(self.budgets.values())

    def plus(self, entry: AppliedEntry, size: int) -> "Usage":
        """The usage with one more entry. `budgets` stays the same object unless the entry is charged to one."""
        budget = budget_of(entry)
        budgets = {**self.budgets, budget: self.budgets.get(budget, 0) + size} if budget else self.budgets
        return Usage(self.entry_bytes + size, budgets)
