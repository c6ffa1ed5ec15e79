"""Two encounters that differ only in a secret, and all that one seat can get of each, by every route."""

import re
from contextlib import suppress
from itertools import count

import msgspec
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import outline
from counterturn_projections.wire.messages import AskMenu
from counterturn_server.audit.replay_export import replay_export
from counterturn_server.broadcast.broadcaster import Broadcaster, seat_of
from counterturn_server.live.queries import answer_to
from counterturn_server.log.loaded import LoadedLog
from tests.support.arena import Refusal
from tests.support.random_play import CELL, FLOOR, Players, random_file, seated, without_a_map
from tests.support.reader import Reader
from tests.support.sealed_log import log_of

SECRET = "xyzzy"
GUISES = (
    {"name": "Xyzzy the Small", "template": "goblin"},
    {"name": "Xyzzy the Grim", "template": "goblin", "conditions": ["cursed", "glowing"]},
)
"""The secret creature of each twin. The second makes more events, so that counting them would tell the two apart."""


class Twins:
    """`c0` to `c2` are the party, and `c3` a foe. The secret creature is a foe too, walled in where nobody sees it."""

    def __init__(self, rules, seed, *, no_map=False):
        """With no map, the secret creature is hidden instead."""
        lurker = {"id": SECRET, "side": "foes", "at": CELL, "initiative": 11}
        files = [random_file(rules, seed, [lurker | guise]) for guise in GUISES]
        self.fights = [(without_a_map if no_map else seated)(file, seed) for file in files]
        self.each(_unseat)
        self.players = Players(self.fights[0], seed, meddling=0)
        self.connected = None
        self.gm("edit", "c3", key="side", to="foes")
        if no_map:
            self.wall_it_in()

    @classmethod
    def of(cls, fights, seed):
        """Any two fights, with the seats that they have. The commands are chosen in the first."""
        twins = object.__new__(cls)
        twins.fights, twins.players, twins.connected = fights, Players(fights[0], seed, meddling=0), None
        return twins

    def each(self, deed):
        """`deed` is given a fight, and which of the two it is."""
        for which, fight in enumerate(self.fights):
            deed(fight, which)

    def gm(self, do, target=None, **fields):
        step = {"do": do, **({"target": target} if target else {}), **fields}
        self.each(lambda fight, _: fight.take(fight.command("gm", step)))

    def seat(self, *combatants):
        self.each(lambda fight, _: fight.seat(*combatants))

    def connect(self):
        """The seat's socket opens here. Until then it has a link at most."""
        self.connected = self.fights[0].table.n

    def start(self):
        """Unless it has started. Somebody may have to enter real dice for initiative first."""
        if self.fights[0].state.phase == "staging":
            self.gm("start")
        while self.fights[0].state.phase == "staging":
            self.play(1)

    def show_the_secret(self):
        """Stands it beside the party, on another tile in each twin."""

        def place(fight, which):
            if not fight.state.has_map:
                fight.gm.hide(SECRET, hidden=False, dice=None)
                fight.gm.closeness(SECRET, to=f"c{which}", dice=None)
                return
            x, y = fight.state.fighters["c0"].at
            taken = {tile for one in fight.state.fighters.values() for tile in one.tiles}
            beside = sorted(set(FLOOR) - taken, key=lambda tile: (max(abs(tile[0] - x), abs(tile[1] - y)), tile))
            fight.gm.place(SECRET, at=beside[which], dice=None)

        self.each(place)
        assert all(SECRET in fight.view("party").tokens for fight in self.fights)

    def wall_it_in(self):
        if self.fights[0].state.has_map:
            self.gm("place", SECRET, at=CELL)
        elif not self.fights[0].state.fighters[SECRET].hidden:
            self.gm("hide", SECRET)

    def play(self, commands):
        """The same random commands in both. Between them, the secret creature does something else in each."""
        for _ in range(commands):
            if self.fights[0].turn == SECRET and not self.fights[0].waiting:
                self.each(lambda fight, which: fight.gm.damage(SECRET, amount=which, dice=None))
                self.each(lambda fight, _: fight[SECRET].end_turn(dice=None))
                continue
            command, _ = self.players.next_command()
            stays = (command.by, command.step.do()) != ("c3", "flee")  # The plots need that foe.
            if stays and SECRET not in repr(command) and not isinstance(command.step, Ruling):
                for fight in self.fights:
                    with suppress(Refusal):
                        fight.take(replace(command, cue=fight.offer(command.seat).cue))

    def routes(self, seat):
        """For each route, what the seat gets of the one twin and of the other."""
        one, other = (_gathered(fight, seat, self.connected) for fight in self.fights)
        return {route: (one[route], other[route]) for route in one}


def _unseat(fight, _):
    for seat in [*fight.table.seats][1:]:
        fight.take(fight.command("gm", {"do": "revoke", "seat": seat}))


def _gathered(fight, seat_id, connected):
    header, *entries = log_of(fight).splitlines()
    log, broadcaster, live, late = LoadedLog.begin(header), Broadcaster(), Reader(), Reader()
    lean, late_lean, fetched = Reader(), Reader(), []
    for entry in entries:
        log = log.then(entry)
        broadcaster.send(broadcaster.updates(log, broadcaster.watching()))
        if log.head.n == connected:
            _join(broadcaster, log, seat_id, live, lean)
        if connected is not None and log.head.n >= connected and log.head.n % 3 == 0:
            fetched += _whole_menus(log, seat_id)
    seat = seat_of(log.table, seat_id)
    _join(broadcaster, log, seat_id, late, late_lean)
    viewer = Viewer(log.history, seat)
    kept = replay_export(viewer)
    routes = {
        "live": live.messages,
        "joining": late.messages,
        "lean": [lean.messages, late_lean.messages],
        "menu": [fetched, _whole_menus(log, seat_id)],
        "outline": outline(viewer, seat, ()),
        "reel": kept.reel,
        "why": [kept.whys, kept.explained],
        "report": kept.report,
        "recaps": kept.recaps,
        "sight": kept.sights,
        "export": kept,
    }
    return {route: unsalted(answer) for route, answer in routes.items()}


def _join(broadcaster, log, seat_id, plain_reader, lean_reader):
    for reader in (plain_reader, lean_reader):
        welcome = broadcaster.welcome(log, seat_of(log.table, seat_id), diverged=False, lean=reader is lean_reader)
        broadcaster.admit(welcome, reader.outbox)


def _whole_menus(log, seat_id):
    """The answers to asking for everybody's menu, also the secret creature's."""
    seat = seat_of(log.table, seat_id)
    asked = sorted({*log.table.encounter.fighters, SECRET})
    answers = [answer_to(AskMenu(id="menu", by=who), log.system, log.table, seat) for who in asked]
    return [answer for place, answer in enumerate(answers) if answer not in answers[:place]]


def unsalted(answer):
    """An answer as JSON. Entries' hashes and events' names are salted, so they are numbered in the order they come."""
    numbers, names = count(), {}
    salted = r'(?<="hash":")\w{64}|(?<=")[0-9a-f]{10}(?=")'
    text = msgspec.json.encode(answer).decode()
    return re.sub(salted, lambda found: names.setdefault(found[0], f"#{next(numbers)}"), text)
