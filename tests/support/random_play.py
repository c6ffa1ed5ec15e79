"""Seeded random play that chooses only among the options that seats are offered, as a client would."""

import copy
import json
from collections import Counter
from random import Random

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.commands.take_back import who_can_take_back
from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.model.content import PARTY
from counterturn_projections.offers.seat_offer import rulings
from counterturn_projections.views.map_queries import routes
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Fight, Refusal

YARD = """
..........
...#..~~..
...+......
...#......
.~.####+#.
.......###
.......#.#
"""
CELL = (8, 6)
"""Walled in, where nobody sees or reaches."""
FLOOR = [(x, y) for y, row in enumerate(YARD.split()) for x, sign in enumerate(row) if sign in ".~"][:-1]

HOUSE_RULES = {
    "action-points": {
        "ap_refill": ["turn", "round"],
        "pain": ["worst", "sum"],
        "undefended_score": [0, 8],
        "readied_actions": [True, True, False],
        "head_knocks_out": [True, False],
        "pain_table": [[], [{"damage": 2, "pain": 1}, {"damage": 1, "part": "head", "pain": 3}]],
    },
    "counter-actions": {key: [True, False] for key in ("engagement", "step_spoils_full_turn", "one_advantage_attack")},
    "srd5": {"cover_from_map": [True, False]},
}
SHARED_HOUSE_RULES = {
    "diagonals": ["equal", "alternating"],
    "readied_until": ["next_turn", "round_end"],
    "entered_dice": [True, False],
}
WORDS = {
    "key": ["speed", "skills.swords", "size", "health", "hp.torso", "name", "side", "level", "actions", "nonsense"],
    "to": ["2", "1", "5", "40", "party", "foes"],
    "notation": ["2d6+1", "d20", "4d6k3", "banana"],
    "side": ["party", "foes", "beasts"],
    "amount": ["3", "12", "1d6", "(1d4+1)*2", "lots"],
    "trap.damage": ["3", "1d6", "2d4+1"],
}


def random_fight(rules, seed, extra=()):
    return seated(random_file(rules, seed, extra), seed)


def random_file(rules, seed, extra=()):
    """Six of the starter set's sheets, close together, under random house rules and standing orders."""
    random, system = Random(seed), SYSTEMS[rules]
    starter = parse_encounter(json.dumps({"rules": rules, "map": "."}), "json").setup.content
    templates = random.choices([key for key, sheet in starter.sheets.items() if sheet.side == PARTY], k=3)
    templates += random.choices(list(starter.sheets), k=3)
    places = random.sample([tile for tile in FLOOR if tile[0] < 7 and tile[1] < 4], 6)
    combatants = []
    for number, (template, at) in enumerate(zip(templates, places, strict=True)):
        orders = {prompt: random.choice([answers[0], *answers]) for prompt, answers in system.orders.items()}
        side = PARTY if number < 3 else random.choice(["foes", "foes", "beasts"])
        sheet = {"id": f"c{number}", "template": template, "at": at, "side": side, "size": 1, "orders": orders}
        spare = [random.choice(list(definitions)) for kind, definitions in starter.sections() if kind != "item"]
        sheet["carries"] = [*starter.sheets[template].carries, *spare]
        combatants.append(sheet | {"hidden": random.random() < 0.15})
    house = {key: random.choice(values) for key, values in (SHARED_HOUSE_RULES | HOUSE_RULES[rules]).items()}
    file = {"rules": rules, "map": YARD, "house_rules": house, "combatants": [*combatants, *extra]}
    if seed % 3 == 2:
        file |= {"dark": True, "lights": [{"at": places[0], "radius": 5}]}
        for one in combatants:
            one |= {"pack": ["torch"], "lit": random.random() < 0.2, "dark_sight": random.choice([0, 0, 15])}
    return file


def seated(file, seed):
    fight = Fight(parse_encounter(json.dumps(file), "json"), seed)
    fight.seat("c0", "c1")
    fight.seat("c2")
    return fight


def without_a_map(file, seed):
    return seated({key: value for key, value in file.items() if key not in ("dark", "lights")} | {"map": False}, seed)


class Players:
    def __init__(self, fight, seed, meddling=0.12, seen=None, disputes=0.2):
        self.fight = fight
        self.random = Random(seed)
        self.meddling = meddling
        self.disputes = disputes
        """The share of the GM's meddling that is a contest, an undo or a rewind."""
        self.seen = Counter() if seen is None else seen
        """What has been tried so far. Anything else is taken at the first chance."""

    def take_one(self, *, slips=False):
        """Sends one command. An offered declaration must be accepted; a ruling's typed-in values may be refused."""
        command, must_be_accepted = (slips and self.take_back()) or self.next_command()
        try:
            self.fight.take(command)
        except Refusal as refusal:
            assert not must_be_accepted, f"{command} was offered, and refused: {refusal}"

    def take_back(self):
        fight = self.fight
        for seat in fight.table.seats.values():
            if who_can_take_back(fight.table, seat) and self.random.random() < 0.1:
                return fight.command("", {"do": "take_back", "entry": fight.offer(seat.id).slip}, seat=seat.id), True
        return None

    def next_command(self):
        fight, random = self.fight, self.random
        if again := self._second_thoughts():
            return again
        menus = [menu for menu in fight.offer().menus if menu.by != "gm" or menu.prompt]
        staged_enough = fight.state.phase == "staging" and not fight.waiting and random.random() < 0.3
        if staged_enough:
            return fight.command("gm", {"do": "start"}), True
        if fight.state.phase == "exploring" and not fight.waiting and random.random() < 0.1:
            starts = [option.step for option in fight.options("gm") if option.step["do"] == "start"]
            return fight.command("gm", random.choice(starts)), True
        able = [menu.by for menu in menus if any(not option.refused for option in menu.options)]
        if not able or random.random() < self.meddling:
            return self.ruling()
        by = random.choice(able)
        seat = next((seat.id for seat in fight.table.seats.values() if by in seat.combatants), "gm")
        seat = "gm" if fight.table.paused or fight.state.phase == "staging" else seat
        options = fight.options(by, seat)
        if by != "gm" and (barred := [one for one in options if one.refused]) and random.random() < 0.05:
            return self._barred(by, random.choice(barred), seat), False
        legal = [option for option in options if not option.refused]
        kind = self._kind([option.step["do"] for option in legal])
        option = random.choice([option for option in legal if option.step["do"] == kind])
        return fight.command(by, self.fill(by, option), seat=seat), True

    def _second_thoughts(self):
        """Straight after a verdict, an undo, a redo or an answer that met kept dice, the GM may well undo or redo."""
        fight, random = self.fight, self.random
        if not fight.entries:
            return None
        before, command, _ = fight.entries[-1]
        asked = before.latest and before.encounter.waiting
        just_ruled = command.step.do() in ("verdict", "undo", "redo", "rewind")
        chance = 0.8 if (asked and asked.spare) or len(fight.table.redoable) > 1 else 0.35 * just_ruled
        offered = [option for option in fight.options("gm") if option.step["do"] in ("undo", "redo")]
        if chance and offered and random.random() < chance:
            return fight.command("gm", random.choice(offered).step), True
        return None

    def _kind(self, offered):
        kinds = list(dict.fromkeys(offered))
        weights = {"attack": 8, "move": 5, "cast": 8, "ability": 5, "end_turn": 3, "coup_de_grace": 6, "don": 2}
        kind = self.random.choices(kinds, [weights.get(kind, 1) if self.seen[kind] else 50 for kind in kinds])[0]
        self.seen[kind] += 1
        return kind

    def _barred(self, by, option, seat):
        """Something that is shown as refused, so that the GM has a refusal to overrule."""
        kind = self.fight.system.steps[option.step["do"]]
        guesses = {"target": self.random.choice(list(self.fight.state.fighters)), "path": [self._near(by)]}
        guesses |= {"to": self._near(by), "at": self._near(by), "when": {"kind": "attacks"}, "text": "x"}
        step = {key: value for key, value in guesses.items() if key in kind.__struct_encode_fields__} | option.step
        if option.step["do"] in ("ready", "treat", "take_out", "hand_over", "cast", "ability", "specialty"):
            attacks = "attack" in self.fight.system.steps
            step = {"do": "attack", "target": guesses["target"]} if attacks else {"do": "move", "path": guesses["path"]}
        return self.fight.command(by, step, seat=seat)

    def _near(self, who):
        x, y = self.fight.state.fighters[who].at
        return [x + self.random.randint(-1, 1), y + self.random.randint(-1, 1)]

    def ruling(self):
        fight, random = self.fight, self.random
        at_hand = [option for option in fight.options("gm") if option.step["do"] in ("allow", "pause")]
        if at_hand:
            return fight.command("gm", at_hand[0].step), True
        if fight.table.waiting_contests and random.random() < 0.8:
            return self._verdict(random.choice(fight.table.waiting_contests)), False
        if random.random() < self.disputes:
            return self._dispute()
        target = random.choice([None, None, *fight.state.fighters])
        options = rulings(fight.system, fight.table, target)
        weights = {"end_encounter": 0.05, "remove": 0.3, "revoke": 0.1, "house_rule": 0.2, "death": 0.3, "undo": 2}
        weights |= {"trigger": 8, "cancel_readied": 4, "abandon": 2, "explore": 0.5}
        kinds = [option.step["do"] for option in options]
        option = random.choices(options, [weights.get(kind, 1) if self.seen[kind] else 20 for kind in kinds])[0]
        self.seen[option.step["do"]] += 1
        typed = any(field.kind in ("text", "tile", "tiles", "number") for field in option.fields)
        typed = typed or (option.step["do"] == "allow_reaction" and bool(option.fields))  # Nobody has asked for it.
        kind = fight.system.steps[option.step["do"]]
        return fight.command("gm", self.fill("gm", option)), not typed or not issubclass(kind, Ruling)

    def _dispute(self):
        fight, random = self.fight, self.random
        match random.choices(["contest", "undo", "rewind"], [8, 1, 1])[0]:
            case "undo":
                return fight.command("gm", {"do": "undo"}), False
            case "rewind":
                return fight.command("gm", {"do": "rewind", "to": fight.table.n - random.randint(1, 6)}), False
        recent = [(before.n + 1, events) for before, _, events in fight.entries[-5:]]
        with_dice = [n for n, events in recent if any(isinstance(event, Rolled) for event in events)]
        entry = random.choice([*with_dice * 3, fight.table.n - random.randint(0, 4)])
        seat = random.choice([seat.id for seat in fight.table.seats.values() if seat.role != "spectator"])
        return fight.command("", {"do": "contest", "entry": entry, "note": "That cannot be right."}, seat=seat), False

    def _verdict(self, contest):
        fight, random = self.fight, self.random
        verdict = random.choice(["stand", "correct", "rewind", "amend", "amend", "amend"])
        step = {"do": "verdict", "contest": contest.id, "verdict": verdict}
        if verdict in ("correct", "amend") and fight.state.fighters:
            step["changes"] = [self._change(contest) for _ in range(random.choice([1, 1, 2]))]
        if verdict == "amend" and random.random() < 0.25:
            step["instead"] = {
                "do": random.choice([do for do in ("pass", "parry", "feint") if do in fight.system.steps])
            }
        return fight.command("gm", step, reason="On reflection.")

    def _change(self, contest):
        """Mostly on somebody in the contested entry, and of a kind that changes who is asked or what is rolled."""
        fight, random = self.fight, self.random
        events = next((events for before, _, events in fight.entries if before.n + 1 == contest.entry), ())
        involved = [event.subject for event in events if event.subject in fight.state.fighters]
        modifier = {"do": "modifier", "label": "cover", "on": "attack"}
        changes = [modifier | effect for effect in ({"amount": 9}, {"amount": -9}, {"luck": "lucky"})]
        changes += [{"do": "condition", "name": name} for name in ("prone", "surprised")]
        changes += [{"do": "rest"}, {"do": "set", "gauge": fight.system.economy.pool, "to": random.choice([0, 20])}]
        return random.choice(changes) | {"target": random.choice(involved or list(fight.state.fighters))}

    def fill(self, by, option):
        step, given = copy.deepcopy(option.step), {}
        for field in option.fields:
            other, wanted = field.only_if or (None, None)
            asked = other is None or (other in given and wanted in (None, given[other]))
            if asked and not (field.optional and self.random.random() < 0.6):
                outer, _, name = field.name.rpartition(".")
                given[field.name] = (step[outer] if outer else step)[name] = copy.deepcopy(self._value(by, field))
        if step["do"] == "happened":  # All of its fields are optional, but it has to say something.
            step.setdefault("text", "a shout")
        return step

    def _value(self, by, field):
        random = self.random
        if field.name == "at" and field.choices and by != "gm" and random.random() < 0.7:
            crowded = [list(one.at) for one in self.fight.state.fighters.values()]
            return random.choice([one for one in field.choices if one.value in crowded] or field.choices).value
        if field.kind == "targets":
            values, count = [one.value for one in field.choices], random.randint(field.least, field.most)
            return random.choices(values, k=count) if field.repeats else random.sample(values, min(count, len(values)))
        if field.choices:
            return random.choice([field.choices[0], random.choice(field.choices)]).value
        match field.kind:
            case "path":
                table, most = self.fight.table, field.most if field.name == "then.path" else None
                found = routes(self.fight.system, table, table.seats["gm"], by, (), most)
                return random.choice([route.path for route in found if route.feet <= field.most])
            case "tile":
                return random.choice(FLOOR)
            case "tiles":
                return random.sample(FLOOR, 2 if field.name in ("solid", "trap.tiles") else 20)
            case "number":
                return random.randint(max(field.least, -12), min(field.most, 30))
            case "flag":
                return random.random() < 0.5
            case "faces":
                return [random.randint(1, sides) for sides in field.sides]
            case "text":
                return random.choice(WORDS.get(field.name, ["blinded", "a shout"]))
        raise AssertionError(f"no way to fill in {field}")
