"""Where faces come from: keys that were committed to beforehand, or real dice that somebody entered."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Protocol

from counterturn_domain.engine.events import Event, Keyed
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Chain
from counterturn_domain.values import Value

CHAINS: tuple[Chain, ...] = ("open", "secret")


class Keys(Value):
    """One key of each chain, in hex."""

    open: str
    secret: str

    def of(self, chain: Chain) -> str:
        return self.open if chain == "open" else self.secret

    def commitments(self) -> dict[Chain, str]:
        return {chain: commitment(self.of(chain)) for chain in CHAINS}


class Unkeyed(Exception):
    """A die was to be rolled, and there is no key for it."""


class KeySource(Protocol):
    def key(self, chain: Chain) -> str | None: ...

    def promise(self, chain: Chain) -> str:
        """The commitment that a chain moves on to, if this entry uses its key up."""


class Keyring(Value):
    """The server's keys. An audit has only what the log revealed, and a preview has none."""

    current: Keys | None
    fresh: Keys

    def key(self, chain: Chain) -> str | None:
        return self.current.of(chain) if self.current else None

    def promise(self, chain: Chain) -> str:
        return commitment(self.fresh.of(chain))

    def after(self, events: Iterable[Event]) -> Keys:
        moved = {event.chain for event in events if isinstance(event, Keyed)}
        current = self.current or self.fresh
        return Keys(*((self.fresh if chain in moved else current).of(chain) for chain in CHAINS))


NO_KEYS = Keyring(None, Keys("", ""))
"""For looking ahead: the first fresh die raises `Unkeyed`."""


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def face(key: str, nonce: str, number: int, sides: int) -> int:
    """Draws again, rather than favor low faces, in the rare case that a word falls in the uneven remainder."""
    digests = (hmac.digest(bytes.fromhex(key), f"{nonce}:{number}:{draw}".encode(), "sha256") for draw in count())
    words = (int.from_bytes(digest[:4]) for digest in digests)
    return next(word for word in words if word < 2**32 - 2**32 % sides) % sides + 1


class Cup:
    """The dice of one command."""

    def __init__(self, command: Command, keyring: KeySource, commitments: dict[Chain, str]) -> None:
        self.keyring = keyring
        self._command = command
        self._commitments = commitments
        self._drawn: dict[Chain, int] = {}
        self._taken = 0

    @property
    def scripted(self) -> bool:
        return self._command.faces is not None

    def check_commitment(self) -> None:
        if self._command.commitment != self._commitments.get("open"):
            raise Rejected("stale", "Dice were rolled since this was sent. Nothing was done: look, and try again.")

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

    def draw(self, chain: Chain, sides: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        """Faces, and the number of the first."""
        self.check_commitment()
        first = self._drawn.get(chain, 0)
        self._drawn[chain] = first + len(sides)
        key = self._key(chain)
        return tuple(face(key, self._command.nonce, first + i, die) for i, die in enumerate(sides)), first

    def close(self) -> Iterator[Keyed]:
        """Reveals each key that was used."""
        if self._taken < len(given := self._command.faces or ()):
            raise Rejected("dice", f"Too many dice: {len(given)} given, and {self._taken} rolled.")
        for chain in self._drawn:
            yield Keyed(chain, self.keyring.promise(chain), revealed=self._key(chain))

    def _key(self, chain: Chain) -> str:
        key = self.keyring.key(chain)
        if key is None or commitment(key) != self._commitments[chain]:
            raise Unkeyed(chain)
        return key
