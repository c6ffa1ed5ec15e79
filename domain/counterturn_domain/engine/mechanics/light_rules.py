"""The common rules for darkness and light."""

from counterturn_domain.engine.rule import Rule

G28 = Rule("G28", "ours", "Darkness",
    "A map is lit unless the GM makes it, or a part of it, dark. There you see only the tiles that a light reaches, "
    "those next to you, and those within your `dark_sight`, with whoever is on them. You see what is lit from any "
    "distance, also from the dark. Darkness stops no step, missile or area: an area can be aimed into it.")  # fmt: skip
G43 = Rule("G43", "ours", "Lights",
    "A light reaches every tile that has a clear line to it within its radius. A thing with a `light` shines from "
    "`light {item}` until `put_out {item}`, wherever it is carried or dropped, and needs no hand. Each costs as much "
    "as a door, and nothing before round one. Whoever bears a condition with a `light` shines too. Your side knows "
    "only the lights that it sees, and what the others light.")  # fmt: skip
