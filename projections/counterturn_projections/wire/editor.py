"""These are the bodies of the API behind the editor of abilities, conditions and gear.

It is served at /api/preparing/editor, for the host key, and at /api/tables/ID/editor, for the secret of the GM or of a
player. There it knows the definitions that the seat may know, and otherwise those of the starter set.

| Request | Body | Answer |
| --- | --- | --- |
| GET, with ?rules=R unless at a table | | `Phrasebook` |
| POST /review | `DefinitionDraft` | `DefinitionReview` |
| POST /trial | `DefinitionDraft` | `Trial` |
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from counterturn_projections.wire.options import Choice
from counterturn_projections.wire.preparing import Catalog, Definitions, Raw
from counterturn_projections.wire.story import Line

BlankKind = Literal["number", "amount", "text", "notes", "flag", "choice", "word", "tile", "part", "opening"]


class Blank(Struct, frozen=True, omit_defaults=True):
    """One key of a definition or of a part of one, as the editor asks for it.

    | kind | value |
    | --- | --- |
    | number, text, notes | as in a `FieldSpec` |
    | amount | a whole number, or a sum of dice and of the words of its `menu` |
    | flag | true, once its phrase is added |
    | choice | one of its `choices`, its `menu` or the ids of its `sections` |
    | word | the same, or any other word |
    | tile | a column and a row |
    | part | an object, written with one of its `sentences`. A blank of another kind that has some may hold one too |
    | opening | set together with other keys, by choosing an `Opening` |

    In any text, `<actor>` stands for what the chosen opening calls that role.
    """

    key: str
    label: str
    phrase: str
    """The words around its control, which goes at `{}`."""
    kind: BlankKind
    holds: Literal["one", "list", "table"] = "one"
    """A lone word is a list of one."""
    entry: str = "{value} {key}"
    """How each entry of a table reads."""
    help: str = ""
    group: str = ""
    """Its heading in the menu that adds it."""
    shown: bool = False
    """Whether it is there even without a value. The others are added from a menu."""
    needs: str = ""
    """The key without which it is not offered."""
    default: Any = None
    start: Any = None
    """What it holds when it is added."""
    least: int | None = None
    most: int | None = None
    choices: tuple[Choice, ...] = ()
    menu: str = ""
    sections: tuple[str, ...] = ()
    keys_menu: str = ""
    """For a table, the menu of its keys, which may also be other words."""
    joiner: str = "and"
    """What stands between the items of a list or a table."""
    repeats: bool = False
    """Whether a list may hold the same word twice."""
    sentences: tuple[str, ...] = ()


class Sentence(Struct, frozen=True, omit_defaults=True):
    """How a definition, or a part of one such as an effect, is written: as its blanks' phrases, in order."""

    title: str
    blanks: tuple[Blank, ...]
    start: Raw
    """A new one."""
    lead: str = ""
    """The words before the first blank."""
    help: str = ""
    tag: Raw = {}
    """The keys that tell it from the other sentences of one blank."""
    aimed: str = ""
    """The key that a new one takes from the opening's `aim`."""


class Opening(Struct, frozen=True, omit_defaults=True):
    """A way for an ability to begin, such as "When I am hit in melee". It stands for several keys."""

    label: str
    group: str
    keys: Raw
    roles: dict[str, str]
    """What each role is called, such as "the attacker" for the `actor`."""
    aim: str = ""
    """The role that its effects usually go to."""


class Phrasebook(Struct, frozen=True):
    """All the sentences and menus with which one rule system's definitions are written."""

    catalog: Catalog
    """With the definitions that the asker may draw on, and the forms of the sections that have no sentence."""
    sections: dict[str, str]
    """The sentence of each section that has one."""
    sentences: dict[str, Sentence]
    menus: dict[str, tuple[Choice, ...]]
    prefixes: dict[str, str]
    """By menu, what goes before another word that is typed for it."""
    openings: tuple[Opening, ...]
    """The first sets no key."""
    ready: Definitions
    """Examples to start from."""
    things: dict[str, str]
    """The sentence of each list of things that a dungeon has, such as `traps`. It leaves out where a thing is."""
    ready_traps: tuple[Raw, ...]
    """What the map editor lays, with all that a file could leave out, but no `id` or `tiles`."""


class DefinitionDraft(Struct, frozen=True, forbid_unknown_fields=True):
    """A definition that is being written, among the others that are. They count over those that the server knows."""

    rules: str
    definitions: Definitions
    section: str
    id: str
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """For a trial's dice."""


class DefinitionReview(Struct, frozen=True):
    summary: str
    """What its card will say. It is empty while there is a fault."""
    fault: str | None
    needed: Definitions
    """The definition and those that it draws on, as the ruling `grant` takes them, less what the server knows."""


class Trial(Struct, frozen=True):
    """What happened when a definition was tried on a dummy."""

    scene: str
    """How the dummy and the others were set up."""
    lines: tuple[Line, ...]
    problem: str | None = None
    """Why it was not used, if it never was."""
