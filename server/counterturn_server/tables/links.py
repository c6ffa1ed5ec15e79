"""The secrets in a table's links. Only their hashes are stored."""

import hashlib
import secrets
from typing import Literal

from counterturn_server.stores.contract import Store

Kind = Literal["secret", "invitation"]


class Links:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self._table = table

    async def new_secret(self, opens: str, kind: Kind = "secret") -> str:
        """For a seat, or for an invitation."""
        secret = secrets.token_urlsafe(24)
        await self._store.put(self._table, _key(kind, secret), opens.encode())
        return secret

    async def seat_of(self, secret: str) -> str | None:
        """The seat that a secret was made for, which may since have been revoked."""
        return await self._opened_by("secret", secret)

    async def invitation_of(self, secret: str) -> str | None:
        """The invitation that a secret was made for, which may since have been closed."""
        return await self._opened_by("invitation", secret)

    async def _opened_by(self, kind: Kind, secret: str) -> str | None:
        opens = await self._store.get(self._table, _key(kind, secret))
        return opens.decode() if opens else None


def _key(kind: Kind, secret: str) -> str:
    return f"{kind}:{hashlib.sha256(secret.encode()).hexdigest()}"
