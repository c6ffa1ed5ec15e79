"""What verdicts, undo and redo promise, of the state and of the dice."""

from collections import Counter
from itertools import count

from msgspec.structs import astuple, replace

from counterturn_domain.engine.dice_keys import face
from counterturn_domain.engine.events import Contested, KeyRotated, Rewound, Rolled


class Auditor:
    """Works out from the log alone what the table has been promised."""

    def __init__(self, fight, met):
        self.fight, self.met = fight, met
        self.tables = {before.n: before for before, _, _ in fight.entries} | {fight.table.n: fight.table}
        self.events = {before.n + 1: events for before, _, events in fight.entries}
        self.promised = {}
        """After each entry, the dice that an amendment still owes."""
        self.revealed = set()
        self.redoable = []
        self.verdicts = {}

    def follow(self):
        before, command, events = self.fight.entries[-1]
        table, n = self.fight.table, self.fight.table.n
        self.tables[n], self.events[n] = table, events
        rewound = next((event for event in events if isinstance(event, Rewound)), None)
        settled = next((one.contest for one in events if isinstance(one, Contested) and one.contest.verdict), None)
        if settled:
            self.verdicts[n] = settled
            self.met[settled.verdict] += 1
        if rewound and rewound.interjected:
            self._check_dice(command, events, self._owed_to_an_interjection(before, rewound), in_order=False)
        else:
            self._check_dice(command, events, self._owed(before, rewound, settled))
        if rewound and not rewound.keeps_dice:
            self._check_return(command, rewound, events)
        self._check_redo(before, command, rewound, events)
        for contest in table.contests:
            given = [at for at, one in self.verdicts.items() if one.id == contest.id and not table.undid(at)]
            if given:
                assert contest == self.verdicts[given[-1]]
            elif not table.undid(contest.entry):
                assert contest.verdict in (None, "stand")

    def _owed(self, before, rewound, settled):
        if rewound is None or rewound.restores:
            return list(self.promised.get(rewound.to if rewound else before.n, ()))
        if not rewound.keeps_dice:
            self.met["rewind to a prompt with kept dice"] += bool(self.promised.get(rewound.to))
            return []
        rolled, owed = [], []
        for n in (n for n in range(settled.entry, before.n + 1) if not before.undid(n)):
            if self.tables[n].latest.n == n:
                rolls = [event for event in self.events.get(n, ()) if isinstance(event, Rolled)]
                rolled += [
                    (one.who, one.purpose, *die) for one in rolls for die in zip(one.sides, one.faces, strict=True)
                ]
            owed = self.promised.get(n, [])
            if self.tables[n].encounter.waiting is None:
                break
        return rolled + owed

    def _owed_to_an_interjection(self, before, rewound):
        """Every die that it undoes. Each goes back to its own step, so it need not be the next of its kind."""
        entries = (moment.events for moment in before.moments_since(rewound.to))
        rolls = [event for events in entries for event in events if isinstance(event, Rolled)]
        rolled = [(one.who, one.purpose, *die) for one in rolls for die in zip(one.sides, one.faces, strict=True)]
        return rolled + self.promised.get(before.n, [])

    def _check_dice(self, command, events, owed, in_order=True):
        keys = {event.chain: event.revealed for event in events if isinstance(event, KeyRotated)}
        assert self.revealed.isdisjoint(keys.values())
        self.revealed.update(keys.values())
        amending = command.step.do() == "verdict" and command.step.verdict == "amend"
        for roll in (event for event in events if isinstance(event, Rolled)):
            numbers = count(roll.first or 0)
            for place, (sides, shown) in enumerate(zip(roll.sides, roll.faces, strict=True)):
                due = next((die for die in owed if die[:3] == (roll.who, roll.purpose, sides)), None)
                if not in_order:
                    due = (roll.who, roll.purpose, sides, shown) if place in roll.kept else None
                assert (place in roll.kept) == (due is not None)
                if due:
                    assert shown == due[3]
                    owed.remove(due)
                    self.met["kept die" if amending else "kept die after a prompt"] += 1
                elif roll.source != "entered":
                    assert shown == face(keys[roll.chain], command.nonce, next(numbers), sides)
                    self.met["fresh die in an amendment"] += amending
        if not in_order and (waiting := self.fight.state.waiting):
            still = [astuple(die) for die in waiting.spare]
            assert Counter(still) <= Counter(owed)
            owed = still
        self.promised[self.fight.table.n] = owed if self.fight.state.waiting else []

    def _check_return(self, command, rewound, events):
        table, then = self.fight.table, self.tables[rewound.to]
        state = then.encounter
        if state.waiting and not rewound.restores:
            state = replace(state, waiting=replace(state.waiting, spare=()))
        assert table.encounter == state
        assert not any(isinstance(event, Rolled) for event in events)
        assert all(table.undid(n) == (n > rewound.to or then.undid(n)) for n in range(1, table.n))
        if command.step.do() in ("undo", "redo") and (taken_back := self.verdicts.get(rewound.to + 1)):
            assert taken_back.id in [contest.id for contest in table.waiting_contests]
            self.met[f"undone {taken_back.verdict}"] += 1

    def _check_redo(self, before, command, rewound, events):
        table = self.fight.table
        if command.step.do() == "redo":
            assert (rewound.to, rewound.restores) == (self.redoable.pop() - 1, True)
            self.met["second redo" if self.fight.entries[-2][1].step.do() == "redo" else "redo"] += 1
        elif rewound and not rewound.keeps_dice:
            self.redoable.append(table.n)
        elif rewound or table.latest is not before.latest or any(isinstance(event, Rolled) for event in events):
            self.redoable.clear()
        offered = [option.step["entry"] for option in self.fight.options("gm") if option.step["do"] == "redo"]
        assert offered == self.redoable[-1:] * (not table.disclosed)
