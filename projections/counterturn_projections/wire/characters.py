"""These are the bodies of the API for a character's own definitions, portrait and file.

It takes the secret of the GM, or of the seat that plays WHO.

| Request under /api/tables/ID/sheets/WHO | Body | Answer |
| --- | --- | --- |
| POST /review | `CharacterDraft` | `CharacterReview` |
| POST /portrait | a picture | `StoredPortrait` |
| GET /file, and perhaps ?syntax=json | | a character file |
| POST /file | a character file | `CharacterDraft` |
"""

from msgspec import Struct

from counterturn_projections.wire.preparing import Definitions, Raw, SheetReview
from counterturn_projections.wire.view import RuleCard


class CharacterDraft(Struct, frozen=True, forbid_unknown_fields=True):
    """This is a sheet that is being written, with the definitions that count over the table's for it alone."""

    sheet: Raw
    definitions: Definitions = {}


class NewCard(Struct, frozen=True):
    """This is the card of a definition that a sheet draws on, and that its side does not have."""

    section: str
    id: str
    card: RuleCard
    secret: bool = False
    """For the GM: it is one of the GM's own, which the side would learn of."""


class CharacterReview(Struct, frozen=True):
    sheet: SheetReview
    cards: tuple[NewCard, ...] = ()
    needed: Definitions = {}
    """The `definitions` to send with the sheet."""


class StoredPortrait(Struct, frozen=True):
    picture: str
    """Its digest."""
