"""Every kind of event. Their tags and fields are the stored format."""

from counterturn_domain.engine.events.closeness import CloseSet, FightingSet, SpotsSet
from counterturn_domain.engine.events.combatants import (
    FlagSet,
    GaugeChanged,
    InitiativeSet,
    ItemSet,
    Joined,
    Left,
    Marked,
    Moved,
    Resized,
    SheetChanged,
    Unmarked,
)
from counterturn_domain.engine.events.content import Defined
from counterturn_domain.engine.events.dungeon import DoorDetailsSet, MapChanged, TrapSet, TrapSprung
from counterturn_domain.engine.events.encounter import (
    DoorSet,
    EncounterEnded,
    ExploringBegan,
    GroupSet,
    HouseRuled,
    OwnTurn,
    PromptClosed,
    Prompted,
    RoundBegan,
    TurnBegan,
    TurnEnded,
    TurnYielded,
)
from counterturn_domain.engine.events.fog import FogSet, Remembered
from counterturn_domain.engine.events.interjections import Interjected
from counterturn_domain.engine.events.lasting import lasting
from counterturn_domain.engine.events.lights import DarknessSet, LightSet
from counterturn_domain.engine.events.loot import AbsenteeSet, ChestSet, Found, LootSet, RoomEntered, RoomSet
from counterturn_domain.engine.events.records import (
    CHAT,
    Affected,
    Declared,
    Fizzled,
    Harmed,
    Healed,
    Judged,
    Lapsed,
    Overran,
    ReactionWithheld,
    Rolled,
    RolledInChat,
    Ruled,
    Said,
    TimedOut,
    TookBack,
)
from counterturn_domain.engine.events.seats import Claimed, Invited, Seated, Unseated
from counterturn_domain.engine.events.table import (
    Allowed,
    ClockSet,
    Contested,
    Delegated,
    Disclosed,
    EncounterOpened,
    KeyRotated,
    OrderSet,
    Paused,
    Refused,
    Reinstated,
    Reopened,
    Rewound,
)
from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.events.turn_order import Relisted, TurnDelayed
from counterturn_domain.engine.events.zones import ZoneSet
from counterturn_domain.engine.model.event import EVERYBODY, Event, Scope

AnyEvent = (
    Defined | Interjected
    | DoorDetailsSet | MapChanged | TrapSet | TrapSprung
    | DarknessSet | LightSet | CloseSet | FightingSet | SpotsSet | Resized
    | EncounterEnded | DoorSet | HouseRuled | Prompted | RoundBegan | PromptClosed | TurnBegan | TurnEnded | TurnYielded
    | SheetChanged | GaugeChanged | FlagSet | ItemSet | Joined | Left | Marked | Moved | InitiativeSet | Unmarked
    | Declared | Fizzled | Harmed | Healed | Judged | Lapsed | Rolled | Ruled | Said | TimedOut | TookBack
    | ReactionWithheld | Allowed | Claimed | ClockSet | Contested | Disclosed | Invited | KeyRotated | EncounterOpened
    | Affected | ExploringBegan | GroupSet | OwnTurn | FogSet | Remembered
    | OrderSet | Paused | Refused | Reinstated | Reopened | Rewound | Seated | Unseated | Delegated | Overran | ZoneSet
    | AbsenteeSet | ChestSet | Found | LootSet | Relisted | RolledInChat | RoomEntered | RoomSet | TurnDelayed
)  # fmt: skip

__all__ = [
    "CHAT",
    "EVERYBODY",
    "AbsenteeSet",
    "Affected",
    "Allowed",
    "AnyEvent",
    "ChestSet",
    "Claimed",
    "ClockSet",
    "CloseSet",
    "Contested",
    "DarknessSet",
    "Declared",
    "Defined",
    "Delegated",
    "Disclosed",
    "DoorDetailsSet",
    "DoorSet",
    "EncounterEnded",
    "EncounterOpened",
    "Event",
    "ExploringBegan",
    "FightingSet",
    "Fizzled",
    "FlagSet",
    "FogSet",
    "Found",
    "GaugeChanged",
    "GroupSet",
    "Harmed",
    "Healed",
    "HouseRuled",
    "InitiativeSet",
    "Interjected",
    "Invited",
    "ItemSet",
    "Joined",
    "Judged",
    "KeyRotated",
    "Lapsed",
    "Left",
    "LightSet",
    "LootSet",
    "MapChanged",
    "Marked",
    "Moved",
    "OrderSet",
    "Overran",
    "OwnTurn",
    "Paused",
    "PromptClosed",
    "Prompted",
    "ReactionWithheld",
    "Refused",
    "Reinstated",
    "Relisted",
    "Remembered",
    "Reopened",
    "Resized",
    "Rewound",
    "Rolled",
    "RolledInChat",
    "RoomEntered",
    "RoomSet",
    "RoundBegan",
    "Ruled",
    "Said",
    "Scope",
    "Seated",
    "SheetChanged",
    "SpotsSet",
    "TableEvent",
    "TimedOut",
    "TookBack",
    "TrapSet",
    "TrapSprung",
    "TurnBegan",
    "TurnDelayed",
    "TurnEnded",
    "TurnYielded",
    "Unmarked",
    "Unseated",
    "ZoneSet",
    "lasting",
]  # fmt: skip
