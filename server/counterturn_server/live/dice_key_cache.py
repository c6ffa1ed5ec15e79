"""A live table's unrevealed dice keys, and whether they are still safe to roll with.

`CommandQueue.dice_keys` replaces those that are lost or unsafe.
"""

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.table import KeyKind, Table

RESTORED_REASON = "This table was restored from a backup, or imported."


class DiceKeyCache:
    """This holds the dice keys in memory, and gives them out only if the log is committed to them."""

    def __init__(self) -> None:
        self._keys: Keys | None = None
        self._known_commitments: dict[KeyKind, str] | None = None
        """The commitments that the keys are known to match, which saves hashing them for each command."""
        self.rekey_reason = ""
        """Why the keys must be replaced, if the store has lost entries. Empty otherwise."""
        self._rekeyed = False

    def usable_at(self, table: Table) -> Keys | None:
        """The keys, unless they must be replaced or do not match the table's commitments."""
        keys = None if self.rekey_reason else self._keys
        commitments = table.commitments
        return keys if keys and (commitments is self._known_commitments or keys.commitments() == commitments) else None

    def put(self, keys: Keys | None, known_commitments: dict[KeyKind, str] | None = None) -> None:
        self._keys, self._known_commitments = keys, known_commitments

    def note_client_ahead(self) -> None:
        """Notes that a client has seen entries which the log lacks. Any guest can claim so, so it counts only once."""
        if not self._rekeyed:
            self.rekey_reason = "A device was shown entries that this table's log no longer holds."

    def note_rekeyed(self) -> None:
        self.rekey_reason, self._rekeyed = "", True
