"""A move on a crowded map, and how its cost grows with the combatants and the walls."""

import asyncio
import time
from statistics import median

from benchmarks.findings import Findings, interleaved, merged
from benchmarks.rig import Effort, Figures, Rig, running
from benchmarks.workload.crowd import SIDE, STEPS, Crowd, Tile
from benchmarks.workload.encounters import RULES
from counterturn_client import Client
from counterturn_projections.wire.messages import Taken

FULL, FEW_COMBATANTS, FEW_WALLS = (100, 2_000), (10, 2_000), (100, 200)
FOES_WHO_MOVE = 10
"""In each round. The others only end their turns."""


def crowds(effort: Effort) -> Findings:
    def measure(case: tuple[str, int, int]) -> Figures:
        with running() as rig:
            return asyncio.run(_fight(rig, Crowd(*case), rounds=2 if effort.quick else 4))

    systems = RULES[1:] if effort.quick else RULES
    cases = [(rules, *size) for rules in systems for size in (FULL, FEW_COMBATANTS, FEW_WALLS)]
    found = interleaved(effort.runs, cases, measure)
    rows = [("Rules", "Combatants", "Walls", "Seating and starting", "The first move", "A character's", "A foe's")]
    for (rules, *size), one in found.items():
        moments = (one[moment] for moment in ("start", "first", "party", "foes"))
        rows.append((f"`{rules}`", *size, *(f"{each['cpu_ms']:.1f} / {each['ms']:.1f}" for each in moments)))
    remarks = ["Each cell is the server's CPU / the time until both the GM and a player have the update, in ms."]
    for rules in systems:
        full, *lesser = (found[rules, *size]["party"]["cpu_ms"] for size in (FULL, FEW_COMBATANTS, FEW_WALLS))
        remarks.append(
            f"In `{rules}`, a character's move costs {full / lesser[0]:.1f} times as much with ten times the "
            f"combatants, and {full / lesser[1]:.1f} times as much with ten times the walls."
        )
    raw = {"{}, {} combatants, {} walls".format(*case): one for case, one in found.items()}
    return Findings(f"A move of {STEPS} steps on {SIDE} × {SIDE} tiles", rows, raw, remarks=remarks)


class Stopwatch:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._cpu_ms, self._began = rig, rig.cpu_ms(), time.perf_counter()

    async def read(self) -> Figures:
        ms = 1000 * (time.perf_counter() - self._began)
        await asyncio.sleep(0.005)  # A process's time is counted when it stops running.
        return {"cpu_ms": self._rig.cpu_ms() - self._cpu_ms, "ms": ms}


async def _fight(rig: Rig, crowd: Crowd, rounds: int) -> Figures:
    """Nobody ends a move where anybody has stood before, so no move is answered from a cache of an earlier one."""
    node = rig.nodes[0]
    hosted = node.open_table(text=crowd.text, format="json")
    watch = Stopwatch(rig)
    async with Client(node.url, hosted["id"], hosted["secret"]) as gm:
        link = await gm.invite(*crowd.party)
        async with Client(node.url, hosted["id"], link.secret) as player:

            async def take(by: str, **step: object) -> None:
                reply = await (player if by in crowd.party else gm).act(by, step)
                assert isinstance(reply, Taken), reply
                await gm.until(lambda: gm.head.n == reply.entry)
                await player.until(lambda: player.head.n == reply.entry)

            async def catch_up() -> None:
                """Waits for both offers, and passes at any prompt."""
                await asyncio.gather(gm.reach(gm.head.n), player.reach(gm.head.n))
                if gm.view.waiting:
                    await take(gm.view.waiting.on, do="pass")
                    await catch_up()

            await take("gm", do="start")
            start = await watch.read()
            party, foes, trodden = [], [], set[Tile]()
            while gm.view.round <= rounds:
                await catch_up()
                who, taken = gm.view.turn, {token.at for token in gm.view.tokens.values()}
                trodden |= taken
                moves = party if who in crowd.party else foes
                wanted = moves is party or len(foes) < FOES_WHO_MOVE * gm.view.round
                if wanted and (path := crowd.walk(gm.view.tokens[who].at, taken, trodden)):
                    await asyncio.sleep(0.005)
                    watch = Stopwatch(rig)
                    await take(who, do="move", path=path)
                    moves.append(await watch.read())
                    await catch_up()
                if gm.view.turn == who:  # An advantage attack may have brought the mover down.
                    await take(who, do="end_turn")
    return {"start": start, "first": party[0], "party": merged(party[1:], median), "foes": merged(foes, median)}
