"""Where the faces of dice come from: keys that were committed to beforehand, or real dice that somebody entered."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Protocol

from counterturn_domain.engine.events import Event, KeyRotated
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.steps import DiceMoved, Rejected
from counterturn_domain.engine.model.table import KeyKind
from counterturn_domain.values import Value

KEY_KINDS: tuple[KeyKind, ...] = ("open", "secret")


class Keys(Value):
    """A table's two dice keys, in hex: one for rolls that every seat sees, and one for the rest."""

    open: str
    secret: str

    def of(self, kind: KeyKind) -> str:
        return self.open if kind == "open" else self.secret

    def commitments(self) -> dict[KeyKind, str]:
        return {kind: commitment(self.of(kind)) for kind in KEY_KINDS}


class MissingDiceKey(Exception):
    """A die was to be rolled, and there is no key for it."""


class KeySource(Protocol):
    """What gives `decide` its dice keys: the server's `Keyring`, or for an audit, those that the log revealed."""

    def key(self, kind: KeyKind) -> str | None: ...

    def promise(self, kind: KeyKind) -> str:
        """The commitment to the next key of this kind, if this entry uses the present one up."""


class Keyring(Value):
    """The server's present keys, and the fresh ones that replace any that an entry uses."""

    current: Keys | None
    fresh: Keys

    def key(self, kind: KeyKind) -> str | None:
        return self.current.of(kind) if self.current else None

    def promise(self, kind: KeyKind) -> str:
        return commitment(self.fresh.of(kind))

    def after(self, events: Iterable[Event]) -> Keys:
        """The keys that the table holds once these events are stored."""
        moved = {event.chain for event in events if isinstance(event, KeyRotated)}
        current = self.current or self.fresh
        return Keys(*((self.fresh if kind in moved else current).of(kind) for kind in KEY_KINDS))


class RevealedKeys:
    """The keys that an entry revealed, and the commitments that it made. With them it can be decided again."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._rotations = {event.chain: event for event in events if isinstance(event, KeyRotated)}

    def key(self, kind: KeyKind) -> str | None:
        return self._rotations[kind].revealed if kind in self._rotations else None

    def promise(self, kind: KeyKind) -> str:
        return self._rotations[kind].commitment if kind in self._rotations else ""


NO_KEYS = Keyring(None, Keys("", ""))
"""The keyring for looking ahead: the first fresh die raises `MissingDiceKey`."""


def commitment(key: str) -> str:
    """The hash of a key, which is published before the key is used."""
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def face(key: str, nonce: str, number: int, sides: int) -> int:
    """The face of one die, which follows from a key, the command's nonce and the die's number.

    It draws again, rather than favor low faces, in the rare case that a word falls in the uneven remainder.
    """
    digests = (hmac.digest(bytes.fromhex(key), f"{nonce}:{number}:{draw}".encode(), "sha256") for draw in count())
    words = (int.from_bytes(digest[:4]) for digest in digests)
    return next(word for word in words if word < 2**32 - 2**32 % sides) % sides + 1


class DiceSource:
    """Supplies the dice of one command: the faces that it brought, or faces drawn from the table's keys."""

    def __init__(self, command: Command, keyring: KeySource, commitments: dict[KeyKind, str]) -> None:
        self.keyring = keyring
        self._command = command
        self._commitments = commitments
        self._drawn: dict[KeyKind, int] = {}
        self._taken = 0

    @property
    def scripted(self) -> bool:
        return self._command.faces is not None

    def check_commitment(self) -> None:
        """Rejects a command that was sent before the open key last changed."""
        if self._command.commitment != self._commitments.get("open"):
            raise DiceMoved

    def take(self, sides: tuple[int, ...]) -> tuple[int, ...]:
        """The next of the faces that the command brought."""
        given = self._command.faces or ()
        faces = given[self._taken : self._taken + len(sides)]
        if len(faces) < len(sides):
            raise Rejected("dice", f"Too few dice: {len(given)} given, and a d{sides[len(faces)]} is rolled next.")
        for shown, die in zip(faces, sides, strict=True):
            if not 1 <= shown <= die:
                raise Rejected("dice", f"A d{die} cannot show {shown}.")
        self._taken += len(sides)
        return faces

    def draw(self, kind: KeyKind, sides: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        """Draws faces from a key. It also returns the number of the first die, by which an audit finds it."""
        self.check_commitment()
        first = self._drawn.get(kind, 0)
        self._drawn[kind] = first + len(sides)
        key = self._key(kind)
        return tuple(face(key, self._command.nonce, first + i, die) for i, die in enumerate(sides)), first

    def close(self) -> Iterator[KeyRotated]:
        """Reveals each key that was used."""
        if self._taken < len(given := self._command.faces or ()):
            raise Rejected("dice", f"Too many dice: {len(given)} given, and {self._taken} rolled.")
        for kind in self._drawn:
            yield KeyRotated(kind, self.keyring.promise(kind), revealed=self._key(kind))

    def _key(self, kind: KeyKind) -> str:
        key = self.keyring.key(kind)
        if key is None or commitment(key) != self._commitments[kind]:
            raise MissingDiceKey(kind)
        return key
