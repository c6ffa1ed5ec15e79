"""A seeded writer of valid abilities, spells, conditions, gear and items, as an encounter file would have them."""

from random import Random
from typing import get_args

from msgspec import convert

from counterturn_domain.engine.mechanics.faults.definitions import AMOUNTS_TAKEN, SHARED_ROLLS, SHARED_SCORES
from counterturn_domain.engine.mechanics.faults.effects import STILL_OPEN, moment_faults
from counterturn_domain.engine.mechanics.faults.filters import number_faults
from counterturn_domain.engine.model.amounts import PLAIN_NAMES, Role, Scale
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Lasting, Shape, raised_by_rank
from counterturn_domain.engine.model.filters import Relation
from counterturn_domain.engine.model.occasions import When

MOMENTS = get_args(When)
CONDITIONS = ("aglow", "bound", "chilled", "dizzy", "eager", "frail", "giddy", "hexed")
ON_TURN = ("shove", "taunt", "rally", "lunge", "stomp", "glare")
SPELLS = ("zap", "mist", "quake", "lull")
TYPES = ("fire", "cold")
TAGS = ("magic", "curse", "attack", "melee", "spell", "move", "check", "step", *TYPES)
LUCKS = ("lucky", "unlucky")
MINION = "minion"
OWN_GAUGE = "verve"


class Writer:
    """Each method writes one random part of a definition. A condition brings only those after it, so none loops."""

    def __init__(self, system, seed, checks):
        self.system, self.checks, self.random = system, checks, Random(seed)
        self.details = Random(f"details {seed}")
        self.gauges = ("health", OWN_GAUGE, system.economy.pool)
        self.reactions = tuple(f"on_{when}" for when in MOMENTS)

    def pick(self, choices):
        return self.random.choice(choices)

    def some(self, chance, **writers):
        """Each key by this chance, with what its function writes, or with one of its values."""
        keys = [key for key in writers if self.random.random() < chance]
        return {key.rstrip("_"): writers[key]() if callable(writers[key]) else self.pick(writers[key]) for key in keys}

    def detail(self, applies, **keys):
        """Keys that refine another, now and then. They are drawn apart, so that one more leaves the rest as it was."""
        return keys if applies and self.details.random() < 0.25 else {}

    def few(self, choices, most=2):
        return self.random.sample(choices, min(len(choices), self.random.randint(1, most)))

    def several(self, write, most=2):
        return [write() for _ in range(self.random.randint(1, most))]

    def definitions(self):
        """The sections `abilities`, `spells`, `conditions` and `items`."""
        abilities = {key: self.ability(None, ON_TURN[at + 1 :] + SPELLS) for at, key in enumerate(ON_TURN)}
        abilities |= {f"on_{when}": self.ability(when, ON_TURN[-2:] + SPELLS) for when in MOMENTS}
        tonic = self.ability(None, SPELLS) | self.some(0.5, traits=lambda: self.few(CONDITIONS))
        return {
            "abilities": abilities,
            "spells": {key: self.ability(None, ()) for key in SPELLS},
            "conditions": {key: self.condition(CONDITIONS[at + 1 :]) for at, key in enumerate(CONDITIONS)},
            "items": {"tonic": tonic},
        }

    def sheet(self):
        """The keys by which a sheet draws on the definitions."""
        reactions = self.few(self.reactions, 5)
        refills = self.pick(("turn_start", "round_start", "encounter", "rest", "never"))
        return {
            "abilities": [*self.few(ON_TURN, 3), *reactions],
            "spells": self.few(SPELLS),
            "gauges": {OWN_GAUGE: {"most": self.pick((1, 4, 9)), "refills": refills}},
            **self.some(0.4, traits=lambda: self.few(CONDITIONS), conditions=lambda: self.few(CONDITIONS, 1)),
            **self.some(0.4, belt=[["tonic"]]),
        }

    def ability(self, when, usable):
        """One that is set off at `when`, if that is given, and that may use those which are `usable`."""
        while True:
            written = self.draft(when, usable)
            ability = convert(written, Ability)
            idle_dice = ability.per_rank and ability.per_rank.dice and not raised_by_rank(ability.effects)
            if not (idle_dice or any(number_faults(ability)) or any(moment_faults(ability, ()))):
                return written

    def draft(self, when, usable):
        aim = self.pick(({}, {}, {}, {"area": self.pick((5, self.area(), self.area()))}, {"targets": 2}))
        ranks = {"most": 3, "pay": {OWN_GAUGE: 1}} | self.some(0.5, dice=["1d4"])
        if "targets" in aim:
            aim, ranks = aim | self.some(0.5, repeated=[True]), ranks | self.some(0.5, targets=[1])
        effects = self.several(lambda: self.effect(when, usable, 0), 3)
        if when in STILL_OPEN and self.random.random() < 0.7:
            effects[0] = self.alteration(when)
        return {
            "effects": effects,
            **aim,
            **({"when": when, "automatic": self.random.random() < 0.6} if when else {}),
            **self.some(0.2 if when else 0, also=lambda: self.few([other for other in MOMENTS if other != when])),
            **self.some(0.5 if when else 0.1, if_=self.filter),
            **self.some(0.4, pay=lambda: dict.fromkeys(self.few(self.gauges), 1), tags=lambda: self.few(TAGS[:2])),
            **self.some(0.6 if when else 0.2, uses=self.uses),
            **self.some(0.15, per_rank=[ranks], recharge=(2, 5), range=(0, 5, 60), affects=self.creature, rank=(0, 2)),
        }

    def uses(self):
        return {"count": self.pick((1, 2)), "per": self.pick(("turn", "round", "round", "encounter", "rest"))}

    def area(self):
        area = {"shape": self.pick(get_args(Shape)), "size": self.pick((5, 10, 15))}
        return area | self.some(0.3, affects=self.creature) | self.detail(area["shape"] == "line", width=10)

    def name(self):
        return self.pick(
            (self.pick(PLAIN_NAMES), f"{self.pick(get_args(Role))}.{self.pick(self.gauges + self.checks)}")
        )

    def amount(self):
        return self.pick((1, 2, 3, "1d4", "1d4+rank", self.name(), f"1d6-{self.name()}"))

    def creature(self, depth=0):
        def bounds():
            return {
                self.pick((*self.gauges, *self.checks, "size", "moved", "walked", "wounds", CONDITIONS[0])): self.pick(
                    (1, 2, "rank")
                )
            }

        keys = {
            "is_": lambda: self.pick((self.pick(get_args(Relation)), self.few(get_args(Relation), 3))),
            "within": (5, 15),
            "has": (*CONDITIONS, "curse", "down", "hidden"),
            "has_mine": CONDITIONS,
            "at_least": bounds,
            "at_most": lambda: self.pick((bounds(), {"health": "half"})),
        }
        if depth < 1:
            keys |= dict.fromkeys(("beside", "not_"), lambda: self.creature(depth + 1))
        return self.one_of(keys, ["is_"] * 4)

    def filter(self, depth=0):
        keys = dict.fromkeys(get_args(Role), self.creature) | {"tags": lambda: self.few(TAGS, 1)}
        keys |= dict.fromkeys(("at_least", "at_most"), lambda: {self.name(): self.pick((0, 2, self.name()))})
        if depth < 1:
            keys |= {"not_": lambda: self.filter(1), "any": lambda: self.several(lambda: self.filter(1), 3)}
        return self.one_of(keys, ["not_", "any"] * (depth < 1))

    def one_of(self, writers, likelier=()):
        key = self.pick([*writers, *likelier])
        return self.some(1, **{key: writers[key]})

    def effect(self, when, usable, depth):
        def branch():
            return self.several(lambda: self.effect(when, usable, depth + 1))

        kinds = ["damage", "damage", "heal", "adjust", "apply", "apply", "lift", "move", "move", "zone"]
        kinds += ["attack", "check", "attack", "check", *["use"] * bool(usable)] * (depth < 1)
        do = self.pick([*kinds, *kinds, "summon", "ask_gm", "hide"])
        match do:
            case "attack":
                keys = self.some(0.6, with_=self.checks, hit=branch) | self.some(0.3, bonus=self.amount, miss=branch)
                keys |= self.some(0.2, tags=[["magic"]])
            case "check":
                keys = {"with": self.pick(self.checks), "difficulty": self.pick((8, 14, self.amount()))}
                keys |= {"fail": branch()} | self.some(0.4, pass_=branch, tags=[["magic"]])
                keys["half"] = any(one["do"] == "damage" for one in keys["fail"])
            case "use":
                keys = self.pick(({"ability": self.pick(usable)}, {"one_of": self.few(usable, 3)}))
                keys |= self.detail(usable, limited=True)
            case _:
                keys = self.plain_effect(do)
        roles = ("me", "me", "source", self.area(), *(("actor", "subject") if when else ()))
        return {"do": do, **keys, **self.some(0.25, to=roles), **self.some(0.1, if_=self.filter, times=(2, "hits"))}

    def plain_effect(self, do):
        measured = {"amount": self.amount()} | self.some(0.15, scale=get_args(Scale))
        part = self.some(0.2, part=tuple(self.system.health.parts)) if self.system.health.parts else {}
        condition = {"condition": self.pick(CONDITIONS)}
        match do:
            case "damage":
                return measured | part | self.some(0.5, type=TYPES)
            case "heal":
                return measured | (part or self.some(0.4, temporary=[True]))
            case "adjust":
                change = self.pick((measured, {"amount": -2}))
                return change | {"gauge": self.pick(self.gauges)} | self.some(0.3, most=[True])
            case "apply":
                repeat = {"with": self.pick(self.checks), "difficulty": self.pick((10, self.amount()))}
                keys = condition | self.duration() | self.some(0.2, repeat=[repeat], held=[True])
                return keys | self.detail("held" in keys, reach=10)
            case "hide":
                return {"do": "apply", "condition": "hidden"}
            case "lift":
                return self.pick((condition, condition | {"stacks": 1}, {"tag": "curse"}))
            case "move":
                how = self.pick(("push", "pull", "walk", "teleport", "swap"))
                return {"how": how, "feet": self.pick((5, 10, 15, self.amount()))}
            case "zone":
                return condition | self.duration() | {"area": self.area()}
            case "summon":
                return {"template": MINION} | self.duration() | self.some(0.3, count=(2, "1d2"), within=[15])
        return {"text": "The lamps gutter."}

    def duration(self):
        ending = {"when": self.pick(MOMENTS)} | self.some(0.5, if_=self.filter)
        limits = {"until": get_args(Lasting), "rounds": (1, 2), "of": ("bearer", "source"), "ends_on": [ending]}
        return self.some(0.3, **limits, sustained=[True])

    def alteration(self, when):
        values = {
            "add": self.amount,
            "type": TYPES,
            "scale": get_args(Scale),
            "luck": LUCKS,
            "reroll": [True],
            "outcome": ("hit", "miss", "pass", "fail"),
            "target": get_args(Role),
        }
        if (key := self.pick(STILL_OPEN[when])) == "cancel":
            return {"do": "cancel"}
        return {"do": "change", **self.some(1, **{key: values[key]}), **({"add": "1d4"} if key == "type" else {})}

    def condition(self, later):
        def aura():
            return {"size": self.pick((5, 10)), "condition": self.pick(later)} | self.some(0.5, affects=self.creature)

        return {
            "modifiers": self.several(self.modifier, 3),
            **self.some(0.3, tags=[["curse"]], stacks=[3], secret=[True]),
            **self.some(0.1, light=[10], dark_sight=[30]),
            **self.some(0.4, grants=lambda: self.few((*self.reactions, *ON_TURN, *SPELLS))),
            **self.some(0.15, forbids=[[word] for word in ("acting", "reacting", "moving", "provoking", "magic")]),
            **self.some(0.2, immune=lambda: self.few((*TYPES, *later, "curse"), 1)),
            **self.some(0.2 * bool(later), includes=lambda: self.few(later, 1), aura=aura),
        }

    def modifier(self):
        on = self.pick(modifiable(self.system))
        changes = [{"amount": self.pick((-2, 1, 5, "stacks"))}]
        rolled = on in (*self.system.checks.modifiable, *SHARED_ROLLS)
        if on in ("damage", "healing", "speed", "pool", *AMOUNTS_TAKEN):
            changes.append({"scale": self.pick(get_args(Scale))})
        elif rolled:
            changes.append({"luck": self.pick(LUCKS)})
        change = self.pick(changes + [{"amount": "1d4"}] * rolled)
        standing = on in ("speed", "pool")
        return {
            "on": on,
            **change,
            **self.some(0.3, if_=(lambda: {"me": self.creature()}) if standing else self.filter),
        }


def modifiable(system):
    """All that a modifier can go on."""
    checks = system.checks
    return tuple(dict.fromkeys((*checks.modifiable, *checks.scores, *SHARED_ROLLS, *SHARED_SCORES, *AMOUNTS_TAKEN)))
