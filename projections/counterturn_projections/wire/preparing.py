"""The bodies of the API that prepares a fight. It takes the host key, as the lobby's does.

| Request under /api/preparing | Body | Answer |
| --- | --- | --- |
| GET /catalogs | | a list of `Catalog` |
| GET /roster-template?rules=R | | a CSV file |
| POST /review | `Preparation` | `Review` |
| POST /upload?name=FILE, and perhaps &token=true | a map, a picture or an encounter file | `Upload` |
| POST /roster | `RosterSource` | `RosterPreview` |
| POST /file?syntax=toml | `Preparation` | an encounter file |
| POST /forecast?fights=N&seed=S | `Preparation` | a `Progress` a line |
| POST /open, and perhaps ?table=ID | `Preparation` | `Hosted`: a new table, or that one's next encounter |
| GET /party?table=ID | | `Preparation`: the party's current sheets |
| GET /library | | a list of `Kept` |
| POST /library | `Keeping` | `Kept` |
| GET, DELETE /library/ID | | `Preparation`; a list of `Kept` |

With the secret of the GM, or of the seat that plays WHO, at /api/tables/ID/sheets/WHO: GET gives a `Folio`, and POST
takes a sheet and gives its `Appraisal`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from counterturn_projections.wire.simulation import Forecast
from counterturn_projections.wire.story import Term
from counterturn_projections.wire.view import Tile

Raw = dict[str, Any]
Definitions = dict[str, dict[str, Raw]]
"""By section, and then by id."""
Keepable = Literal["encounter", "foe", "map", "house_rules"]


class Rubric(Struct, frozen=True, omit_defaults=True):
    """One key of a sheet, a definition or the house rules, as a form asks for it."""

    name: str
    label: str
    kind: Literal["number", "text", "notes", "flag", "choice", "picture", "record"]
    holds: Literal["one", "list", "table"] = "one"
    """A table has keys of the writer's own."""
    group: str = ""
    note: str = ""
    """Explains its group."""
    required: bool = False
    default: Any = None
    least: int | None = None
    most: int | None = None
    """For a text, its length."""
    choices: tuple[str | int, ...] = ()
    sections: tuple[str, ...] = ()
    """The choices are the ids that these define."""
    suggestions: tuple[str, ...] = ()
    """For a text, or for a table's keys."""
    form: str = ""
    """A record's."""


class Catalog(Struct, frozen=True):
    rules: str
    forms: dict[str, tuple[Rubric, ...]]
    """For "sheets", "house_rules", each section of definitions, and each record inside those."""
    definitions: Definitions


class Preparation(Struct, frozen=True, forbid_unknown_fields=True):
    """An encounter file in the making: its map is spelled out, and a combatant need not have an `at` yet."""

    title: str
    rules: str
    map: Raw
    house_rules: Raw
    definitions: Definitions
    combatants: tuple[Raw, ...]
    pictures: dict[str, str] = {}
    """WebP in base64, by digest. A review needs none."""


class Figure(Struct, frozen=True):
    label: str
    text: str
    terms: tuple[Term, ...]


class Appraisal(Struct, frozen=True):
    figures: tuple[Figure, ...]
    fault: str | None


class Fault(Struct, frozen=True):
    part: Literal["map", "definitions", "house_rules", "combatants"]
    text: str
    who: str | None = None


class Review(Struct, frozen=True):
    faults: tuple[Fault, ...]
    """With none, the encounter can be opened."""
    remarks: tuple[str, ...]
    sheets: dict[str, Appraisal]
    places: dict[str, Tile]
    """For those who had none."""


class Upload(Struct, frozen=True, omit_defaults=True):
    """A whole `encounter`, a `map`, or the digest of a `picture`."""

    pictures: dict[str, str]
    remarks: tuple[str, ...]
    encounter: Preparation | None = None
    map: Raw | None = None
    picture: str | None = None
    pixels: tuple[int, int] | None = None


class RosterSource(Struct, frozen=True, forbid_unknown_fields=True):
    """Pasted `text`, or a `file` in base64."""

    draft: Preparation
    text: str | None = None
    file: str | None = None


class RosterPreview(Struct, frozen=True):
    rules: str
    """The draft's, unless that has nobody in it and the columns are another system's."""
    combatants: tuple[Raw, ...]
    sheets: dict[str, Appraisal]
    remarks: tuple[str, ...]


class Progress(Struct, frozen=True, omit_defaults=True):
    fought: int
    forecast: Forecast | None = None
    """On the last line."""


class Keeping(Struct, frozen=True, forbid_unknown_fields=True):
    """It takes the place of whatever has the same kind, name and rules. A foe is the draft's first combatant."""

    kind: Keepable
    name: Annotated[str, Meta(max_length=100, pattern=r"\S")]
    draft: Preparation


class Kept(Struct, frozen=True):
    id: str
    kind: Keepable
    name: str
    rules: str | None
    """A map suits any."""


class Folio(Struct, frozen=True):
    """A combatant's sheet at a table, with what this seat may fill it in from."""

    catalog: Catalog
    sheet: Raw
    proposed: Raw | None
