"""Every kind of event. Their tags and fields are the stored format."""

from counterturn_domain.engine.events.combatants import (
    Amended,
    Changed,
    Flagged,
    ItemSet,
    Joined,
    Left,
    Marked,
    Moved,
    Ranked,
    Unmarked,
)
from counterturn_domain.engine.events.encounter import (
    Closed,
    DoorSet,
    HouseRuled,
    Prompted,
    RoundBegan,
    Settled,
    TurnBegan,
    TurnEnded,
    TurnYielded,
)
from counterturn_domain.engine.events.lasting import lasting
from counterturn_domain.engine.events.records import (
    Declared,
    Fizzled,
    Harmed,
    Healed,
    Judged,
    Lapsed,
    Rolled,
    Ruled,
    Said,
    TimedOut,
    TookBack,
    Withheld,
)
from counterturn_domain.engine.events.seats import Claimed, Invited, Seated, Unseated
from counterturn_domain.engine.events.table import (
    Allowed,
    Clocked,
    Contested,
    Delegated,
    Disclosed,
    Keyed,
    Opened,
    Ordered,
    Paused,
    Refused,
    Reinstated,
    Reopened,
    Rewound,
)
from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.model.event import EVERYBODY, Event, Scope

AnyEvent = (
    Closed | DoorSet | HouseRuled | Prompted | RoundBegan | Settled | TurnBegan | TurnEnded | TurnYielded | Amended
    | Changed | Flagged | ItemSet | Joined | Left | Marked | Moved | Ranked | Unmarked | Declared | Fizzled | Harmed
    | Healed | Judged | Lapsed | Rolled | Ruled | Said | TimedOut | TookBack | Withheld | Allowed | Claimed | Clocked
    | Contested | Disclosed | Invited | Keyed | Opened | Ordered | Paused | Refused | Reinstated | Reopened | Rewound
    | Seated | Unseated | Delegated
)  # fmt: skip

__all__ = [
    "EVERYBODY",
    "Allowed",
    "Amended",
    "AnyEvent",
    "Changed",
    "Claimed",
    "Clocked",
    "Closed",
    "Contested",
    "Declared",
    "Delegated",
    "Disclosed",
    "DoorSet",
    "Event",
    "Fizzled",
    "Flagged",
    "Harmed",
    "Healed",
    "HouseRuled",
    "Invited",
    "ItemSet",
    "Joined",
    "Judged",
    "Keyed",
    "Lapsed",
    "Left",
    "Marked",
    "Moved",
    "Opened",
    "Ordered",
    "Paused",
    "Prompted",
    "Ranked",
    "Refused",
    "Reinstated",
    "Reopened",
    "Rewound",
    "Rolled",
    "RoundBegan",
    "Ruled",
    "Said",
    "Scope",
    "Seated",
    "Settled",
    "TableEvent",
    "TimedOut",
    "TookBack",
    "TurnBegan",
    "TurnEnded",
    "TurnYielded",
    "Unmarked",
    "Unseated",
    "Withheld",
    "lasting",
]  # fmt: skip
