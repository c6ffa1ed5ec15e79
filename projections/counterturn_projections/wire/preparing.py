"""These are the bodies of the API that prepares a fight. It takes the host key, as the lobby's does.

| Request under /api/preparing | Body | Answer |
| --- | --- | --- |
| GET /catalogs | | a list of `Catalog` |
| GET /roster-template?rules=R | | a CSV file |
| POST /review | `Preparation` | `Review` |
| POST /upload?name=FILE, and perhaps &token=true | a map, a picture, an encounter or a character file | `Upload` |
| POST /roster | `RosterSource` | `RosterPreview` |
| POST /file?syntax=toml | `Preparation` | an encounter file |
| POST /forecast?fights=N&seed=S | `Preparation` | a `ForecastProgress` a line |
| POST /open, and perhaps ?table=ID | `Preparation` | `Hosted`: a new table, or that one's next encounter |
| POST /open?table=ID&seated=true | `Preparation` | The same, with no new secret for the GM |
| POST /open?start=true | `Preparation` | The same, with the fight started |
| POST /handover?table=ID | `Preparation` | `Handover` |
| GET /party?table=ID | | `Preparation`: stand-ins for the party, with its present wounds and gear |
| POST /merge | `MergeRequest` | `Preparation`: the brought combatants, and the definitions to add for them |
| GET /library | | a list of `LibraryItem` |
| POST /library | `SaveRequest` | `LibraryItem`, or 409 for a name in use |
| POST /library/foes | `SaveFoesRequest` | a list of `LibraryItem`, or 409 for names in use |
| GET /library/ID, and perhaps ?version=N | | `Preparation` |
| POST /library/ID/restore?version=N | | a list of `LibraryItem` |
| DELETE /library/ID | | a list of `LibraryItem` |

With the secret of the GM, or of the seat that plays WHO, at /api/tables/ID/sheets/WHO: GET gives an
`EditableSheet`, and POST takes a sheet and gives its `SheetReview`. See also `characters.py` and `editor.py`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from counterturn_projections.wire.rosters import RosterChoices, RosterLayout
from counterturn_projections.wire.simulation import Forecast
from counterturn_projections.wire.story import Term
from counterturn_projections.wire.view import Tile

Raw = dict[str, Any]
Definitions = dict[str, dict[str, Raw]]
"""By section, and then by id."""
LibraryKind = Literal["encounter", "foe", "map", "house_rules", "definition"]
IfTaken = Literal["ask", "replace", "keep_both"]
"""For a name that the library has for something else: refuse, add a version, or take a name such as "Goblin (2)"."""


class FieldSpec(Struct, frozen=True, omit_defaults=True):
    """One key of a sheet, a definition or the house rules, as a form asks for it."""

    name: str
    label: str
    kind: Literal["number", "text", "notes", "flag", "choice", "picture", "icon", "record"]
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
    """For a record, the name of its form in the catalog."""
    varies_with: str = ""
    """Another key of the same form. The catalog may have a form for its value, named `FORM.VALUE`."""


class Catalog(Struct, frozen=True):
    """A catalog holds a rule system's forms and starter definitions, for the preparing page."""

    rules: str
    forms: dict[str, tuple[FieldSpec, ...]]
    """For "sheets", "house_rules", each section of definitions, and each record inside those."""
    definitions: Definitions


class Preparation(Struct, frozen=True, forbid_unknown_fields=True):
    """This is a draft of an encounter file. Its map is spelled out, and a combatant need not have an `at` yet."""

    title: str
    rules: str
    map: Raw
    house_rules: Raw
    definitions: Definitions
    combatants: tuple[Raw, ...]
    pictures: dict[str, str] = {}
    """WebP in base64, by digest. A review needs none."""
    dungeon: Raw = {}
    """The file's keys for fog, lights, traps and the like."""
    no_map: bool = False
    """Whether it is played with no map. Its `map`, its `dungeon` and everybody's `at` are then ignored."""


class Figure(Struct, frozen=True):
    label: str
    text: str
    terms: tuple[Term, ...]


class SheetReview(Struct, frozen=True):
    figures: tuple[Figure, ...]
    fault: str | None
    icon: str = ""
    """The one that its token will have."""


class DraftFault(Struct, frozen=True):
    part: Literal["map", "definitions", "house_rules", "combatants", "dungeon"]
    text: str
    who: str | None = None
    misplaced: bool = False
    """Whether another tile would mend it."""
    definition: tuple[str, str] | None = None
    """Its section and id."""
    thing: tuple[str, int] | None = None
    """The list of the dungeon's that it is in, such as `traps`, and its place there."""


class Review(Struct, frozen=True):
    """A review says what is wrong with a draft, and what follows from its sheets."""

    faults: tuple[DraftFault, ...]
    """With none, the encounter can be opened."""
    remarks: tuple[str, ...]
    sheets: dict[str, SheetReview]
    places: dict[str, Tile]
    """The tiles chosen for combatants who had none."""
    groups: dict[str, tuple[str, ...]] = {}
    """The foes who would wait together, by their `group`, or by a made-up id for those who only share a room."""
    shade: tuple[tuple[int, int, int, int], ...] = ()
    """The unlit tiles, as the left, top, right and bottom tiles of rectangles."""


class Upload(Struct, frozen=True, omit_defaults=True):
    """A whole `encounter`, a `character`, a `bestiary`, a `map`, or the digest of a `picture`."""

    pictures: dict[str, str]
    remarks: tuple[str, ...]
    encounter: Preparation | None = None
    map: Raw | None = None
    picture: str | None = None
    pixels: tuple[int, int] | None = None
    character: Preparation | None = None
    """A draft with one combatant, who has no tile, and the definitions that it needs."""
    lights: tuple[Raw, ...] = ()
    """Those of the `map`, as entries of `[[lights]]`."""
    bestiary: Preparation | None = None
    """A draft with a combatant for each creature, and the definitions that they need."""


class RosterSource(Struct, frozen=True, forbid_unknown_fields=True):
    """Pasted `text`, or a `file` in base64."""

    draft: Preparation
    text: str | None = None
    file: str | None = None
    choices: RosterChoices | None = None
    """With these, even empty, a roster that cannot be read is answered with its `layout` and `fault`."""


class RosterPreview(Struct, frozen=True):
    rules: str
    """The draft's, unless that has nobody in it and the columns are another system's."""
    combatants: tuple[Raw, ...]
    sheets: dict[str, SheetReview]
    remarks: tuple[str, ...]
    layout: RosterLayout | None = None
    fault: str | None = None
    """Why it has no combatants."""


class ForecastProgress(Struct, frozen=True, omit_defaults=True):
    fought: int
    forecast: Forecast | None = None
    """Given only on the last line."""


class Handover(Struct, frozen=True):
    """What would become of a table's party and of the draft's, if the draft began at that table."""

    remarks: tuple[str, ...]
    overruled: dict[str, str]
    """By id, a sentence for each sheet of the draft that would go unused, since the table has that hero."""


class MergeRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Combatants that are `brought` with their own definitions into a draft that has these."""

    definitions: Definitions
    brought: Preparation
    wanted: tuple[tuple[str, str], ...] = ()
    """Definitions to bring though no combatant names them, each as its section and id."""


class SaveRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A name is in use if something of the same kind and rules has it. A foe is the draft's first combatant."""

    kind: LibraryKind
    name: Annotated[str, Meta(max_length=100, pattern=r"\S")]
    draft: Preparation
    if_taken: IfTaken = "ask"
    definition: tuple[str, str] | None = None
    """For a definition, its section and id. It is kept with those that it draws on."""


class SaveFoesRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Each of the draft's combatants, to be kept as a foe under its own name."""

    draft: Preparation
    if_taken: IfTaken = "ask"


class Version(Struct, frozen=True):
    number: int
    kept_at: str | None
    """In ISO 8601, if it is known."""
    digest: str
    """The same for versions that hold the same. Empty if it is not known."""


class LibraryItem(Struct, frozen=True):
    """This is something that the library keeps: an encounter, a foe, a map, house rules or one definition."""

    id: str
    kind: LibraryKind
    name: str
    rules: str | None
    """Null for a map, which suits any rules."""
    versions: tuple[Version, ...] = (Version(1, None, ""),)
    """The last is the current one."""
    definition: tuple[str, str] | None = None
    """For a definition, its section and its id, which are the same in every version."""


class EditableSheet(Struct, frozen=True):
    """A combatant's sheet at a table, with what this seat may fill it in from."""

    catalog: Catalog
    sheet: Raw
    """With the gear that it has now."""
    proposed: Raw | None
    """What awaits the GM: the player's changes, on `sheet`."""
    returned: Raw | None = None
    """The same, for a proposal that the GM did not take."""
    definitions: Definitions = {}
    """Those that come with either."""
