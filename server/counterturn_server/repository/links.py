"""The secrets in a table's links. Only their hashes are stored."""

import hashlib
import secrets
from typing import Literal

from msgspec import Struct

from counterturn_domain.engine.model.seats import FIRST_DEVICE, Seat
from counterturn_domain.engine.model.table import Table
from counterturn_server.stores.contract import Store

Kind = Literal["secret", "invitation"]

SIGNED_OUT = "This link no longer opens a seat. Another device may have taken it over, or the GM may have ended it."
ONLY_THE_FEED = "A delayed link can only watch the table as it is played."


class Credential(Struct, frozen=True):
    """A credential is what a secret was made for: one device of one seat."""

    seat: str
    device: str = FIRST_DEVICE

    def opens(self, table: Table) -> Seat | None:
        """The seat, unless it has been revoked or the device signed out. Every way in asks this."""
        seat = table.seats.get(self.seat)
        return seat if seat and seat.has(self.device) else None


class Links:
    """This makes a table's secrets, and looks up what each one opens."""

    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self._table = table

    async def new_secret(self, credential: Credential, secret: str | None = None) -> str:
        """Makes a secret open a device. It is a random one, unless one is given."""
        return await self._keep("secret", f"{credential.seat} {credential.device}", secret)

    async def new_invitation_secret(self, invitation: str) -> str:
        return await self._keep("invitation", invitation, None)

    async def credential_of(self, secret: str) -> Credential | None:
        opens = await self._opened_by("secret", secret)
        return Credential(*opens.split()) if opens else None

    async def invitation_of(self, secret: str) -> str | None:
        """The invitation that a secret was made for, which may since have been closed."""
        return await self._opened_by("invitation", secret)

    async def _keep(self, kind: Kind, opens: str, secret: str | None) -> str:
        secret = secret or secrets.token_urlsafe(24)
        await self._store.put(self._table, _key(kind, secret), opens.encode())
        return secret

    async def _opened_by(self, kind: Kind, secret: str) -> str | None:
        opens = await self._store.get(self._table, _key(kind, secret))
        return opens.decode() if opens else None


def _key(kind: Kind, secret: str) -> str:
    return f"{kind}:{hashlib.sha256(secret.encode()).hexdigest()}"
