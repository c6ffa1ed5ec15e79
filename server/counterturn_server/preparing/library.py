"""Foes, maps, house rules and prepared encounters, kept in the store. Each is a whole encounter file.

The library is a log of its own, which no list of tables shows. A change is appended with the new index, so that two
nodes never write over each other.
"""

from asyncio import to_thread
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_projections.wire.preparing import Keeping, Kept, Preparation
from counterturn_server.decisions import new_id
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.encounter_writing import document_of
from counterturn_server.importers.spelling import Unusable
from counterturn_server.preparing.drafts import draft_of
from counterturn_server.preparing.review import finished
from counterturn_server.stores.contract import Append, Row, Store, StoreAway

T = TypeVar("T")

FORMAT = 1
LIBRARY, INDEX = "library", "index"
_ATTEMPTS = 50
_PEN = {"width": 4, "height": 4}
"""The map of whatever is kept without one: room for the largest foe."""


class _Stamp(Struct):
    format: int


class _Index(_Stamp):
    n: int = 0
    head: str | None = None
    kept: tuple[Kept, ...] = ()


class _Volume(_Stamp):
    encounter: Raw


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def listing(self) -> list[Kept]:
        return sorted((await self._index()).kept, key=lambda kept: (kept.name.casefold(), kept.id))

    async def take_out(self, id: str) -> Preparation | None:
        stored = await self._store.get(LIBRARY, _key(id))
        return await to_thread(lambda: draft_of(encounter_from(_read(stored, _Volume).encounter))) if stored else None

    async def keep(self, keeping: Keeping) -> Kept:
        record = await to_thread(lambda: msgspec.json.encode(_Volume(FORMAT, document_of(finished(_part(keeping))))))
        name, rules = keeping.name.strip(), None if keeping.kind == "map" else keeping.draft.rules
        kept = Kept(sha256(f"{keeping.kind}:{rules}:{name}".encode()).hexdigest()[:16], keeping.kind, name, rules)
        await self._change(kept.id, record, kept)
        return kept

    async def discard(self, id: str) -> None:
        if any(kept.id == id for kept in await self.listing()):
            await self._change(id, b"")

    async def _change(self, id: str, record: bytes, *new: Kept) -> None:
        for _ in range(_ATTEMPTS):
            old, head = await self._index(), new_id()
            index = _Index(FORMAT, old.n + 1, head, (*(kept for kept in old.kept if kept.id != id), *new))
            records = {INDEX: msgspec.json.encode(index), _key(id): record}
            if await self._store.append(Append(LIBRARY, Row(index.n, head, id.encode()), old.head, head, b"", records)):
                return
        raise StoreAway("The library is too busy.")

    async def _index(self) -> _Index:
        stored = await self._store.get(LIBRARY, INDEX)
        return _read(stored, _Index) if stored else _Index(FORMAT)


def _key(id: str) -> str:
    return f"kept:{id}"


def _read(stored: bytes, shape: type[T]) -> T:
    if msgspec.json.decode(stored, type=_Stamp).format > FORMAT:
        raise Unusable("a later version of Counterturn wrote the library")
    return msgspec.json.decode(stored, type=shape)


def _part(keeping: Keeping) -> Preparation:
    """As much of the draft as is being kept, so that a fault elsewhere in it is no hindrance."""
    draft = keeping.draft
    bare = Preparation(keeping.name, draft.rules, _PEN, {}, {}, (), draft.pictures)
    match keeping.kind:
        case "encounter":
            return replace(draft, title=keeping.name)
        case "map":
            return replace(bare, map=draft.map)
        case "house_rules":
            return replace(bare, house_rules=draft.house_rules)
        case "foe":
            if not draft.combatants:
                raise Unusable("it has no combatant to keep")
            foe = draft.combatants[0] | {"name": keeping.name, "at": (0, 0)}
            spelled = msgspec.json.encode(foe)
            definitions = {
                section: {key: raw for key, raw in shelf.items() if msgspec.json.encode(key) in spelled}
                for section, shelf in draft.definitions.items()
                if section != "sheets"
            }
            return replace(bare, definitions=definitions, combatants=(foe,))
