"""A table in memory, for tests that state a ruling.

    fight = arena("A B .", bram={"dodge": 12})
    fight.ada.attack("bram", part="torso")
    fight.bram.dodge(to=(2, 0), dice=[12])
    assert fight.bram.at == (2, 0)

A capital letter on the drawing is a combatant. They act in the order of the alphabet.
"""

import json
from functools import partial
from hashlib import sha256

import pytest

from counterturn_domain.engine.commands.server_commands import Admit, Open
from counterturn_domain.engine.decide import decide, loggable
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.events import Refused
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.steps import read_step
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_projections.offers.seat_offer import offer
from counterturn_projections.views.summary import summary
from counterturn_projections.views.table import view
from counterturn_server.importers.encounter_file import parse_encounter

CAST = {
    "A": ("ada", "party"),
    "B": ("bram", "foes"),
    "C": ("cora", "party"),
    "D": ("dov", "foes"),
    "E": ("edda", "party"),
    "F": ("finn", "foes"),
}


class Refusal(Exception):
    """A rule's refusal."""


def refused(rule):
    """`with refused("A14"): ...`"""
    return pytest.raises(Refusal, match=rf"\({rule}\)\.$")


def arena(drawing, rules="action-points", *, staging=False, **more):
    """Keywords are a combatant's sheet (`ada={...}`), or a section of the file (`weapons={...}`). There is no fog."""
    rows = [row.split() for row in drawing.strip().splitlines()]
    places = sorted((sign, [x, y]) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in CAST)
    combatants = []
    for rank, (letter, at) in enumerate(places):
        who, side = CAST[letter]
        sheet = {"id": who, "name": who.capitalize(), "side": side, "at": at, "initiative": 20 - rank}
        combatants.append(sheet | more.pop(who, {}))
    board = "\n".join("".join("." if sign in CAST else sign for sign in row) for row in rows)
    file = {"rules": rules, "map": board, "combatants": combatants, "fog": False, **more}
    fight = Fight(parse_encounter(json.dumps(file), "json"))
    if not staging:
        fight.gm.start()
    return fight


class Fight:
    def __init__(self, file, seed=0):
        self.system = file.system
        self.table = Table()
        self.entries = []
        """Of each: the table before it, its command and its events."""
        self._seed = seed
        self._keys = None
        self._offers = {}
        self.host(Open(file.setup))

    def __getattr__(self, who):
        return Actor(self, who)

    def __getitem__(self, who):
        return Actor(self, who)

    def branch(self):
        """The same table, to play on differently from here."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), entries=[], _offers={})
        return other

    def host(self, step):
        self.take(Command("gm", f"c{self.table.n}", "gm", step))

    def seat(self, *combatants):
        """Seats a player, or with no combatants a spectator."""
        seat = Seat("-".join(combatants) or "spectator", "player" if combatants else "spectator", "", combatants)
        self.host(Admit(seat))
        return self.table.seats[seat.id]

    def command(self, by, step, *, seat="gm", **more):
        table = self.table
        cue = self.offer(seat).cue if seat != "gm" else table.cue
        fields = {"cue": cue, "commitment": table.commitments["open"], "nonce": "n"} | more
        return Command(seat, f"c{table.n}", by, read_step(self.system, step), **fields)

    def take(self, command):
        """A refusal is logged where the server would log it, and then raised."""
        keyring = Keyring(self._keys, self._next_keys())
        events = decide(self.system, self.table, command, keyring)
        refusal = isinstance(events[0], Refused)
        if not refusal or loggable(self.table, command):
            self.entries.append((self.table, command, events))
            self.table, self._keys = fold(self.table, events), keyring.after(events)
        if refusal:
            raise Refusal(events[0].objection.text)
        return events

    def _next_keys(self):
        """Each key follows from the one before, so that two fights with the same open rolls get the same faces."""
        keys = self._keys or Keys(f"open {self._seed}", f"secret {self._seed}")
        return Keys(*(sha256(key.encode()).hexdigest() for key in (keys.open, keys.secret)))

    @property
    def state(self):
        return self.table.encounter

    @property
    def round(self):
        return self.state.round

    @property
    def turn(self):
        return self.state.turn

    @property
    def waiting(self):
        """Such as ("bram", "defense"), or None."""
        return self.state.waiting and (self.state.waiting.on, self.state.waiting.kind)

    def view(self, side=None):
        return view(self.system, self.table, Audience(side))

    def told(self, side=None, last=None):
        """The narration, of all entries or of the last few."""
        entries = self.entries[-last:] if last else self.entries
        return [line.text for entry in entries for line in narrate(self.system, *entry, Audience(side)).lines]

    def offer(self, seat="gm"):
        if self._offers.get(seat, (None,))[0] is not self.table:
            self._offers[seat] = self.table, offer(self.system, self.table, self.table.seats[seat])
        return self._offers[seat][1]

    def options(self, by, seat="gm"):
        return [option for menu in self.offer(seat).menus if menu.by == by for option in menu.options]


class Actor:
    """An attribute is a key of `play --json`, or else a step to take. Its one positional argument is the target.

    `dice` must be exactly the faces that the step sets rolling. With `dice=None` they are rolled.
    """

    def __init__(self, fight, who):
        self._fight, self._who = fight, who

    def __getattr__(self, name):
        line = summary(self._fight.system, self._fight.view())["combatants"].get(self._who, {})
        if name in line:
            return tuple(line[name]) if name == "at" else line[name]
        if name.rstrip("_") not in self._fight.system.steps:
            raise AttributeError(f"{self._who} has neither a value nor a step called {name}")
        return partial(self.do, name.rstrip("_"))

    @property
    def unharmed(self):
        return self.looks == "unhurt"

    def do(self, do, target=None, /, *, dice=(), seat="gm", reason="", **fields):
        step = {"do": do, **({} if target is None else {"target": target}), **fields}
        faces = None if dice is None or seat != "gm" else tuple(dice)
        return self._fight.take(self._fight.command(self._who, step, seat=seat, faces=faces, reason=reason))
