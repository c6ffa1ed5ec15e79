"""Draws docs/performance.svg: one panel of bars for each comparison with a peer."""

from collections.abc import Iterator

from benchmarks.findings import shown
from benchmarks.parts.history import LIBRARY
from benchmarks.parts.referee import SHOWDOWN
from benchmarks.parts.tables import PACE
from benchmarks.rig import BOARDGAMEIO, COLYSEUS, OURS, STORED_BOARDGAMEIO, Figures

CHARTED = {"tables", "bytes", "referee", "spectators", "replay"}
WIDTH, LEFT, LONGEST, ROW = 720, 180, 450, 26
# It brings its own background, so it can be read whatever the page's is.
STYLE = """
text { font: 14px system-ui, sans-serif; fill: #1f2328 } .title { font-weight: 600 } .note { fill: #59636e }
.paper { fill: #fff } .ours { fill: #c2571a } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .note { fill: #9198a1 }
  .paper { fill: #0d1117 } .ours { fill: #f0883e } .peer { fill: #656c76 }
}
"""


def chart(raw: Figures) -> str:
    def across(part: str, figure: str, *peers: str) -> dict[str, float]:
        return {system: raw[part][system][figure] for system in (OURS, *peers)}

    paced = {system: one["p99_ms"] for system, one in across("tables", "paced", BOARDGAMEIO).items()}
    panels = (
        ("100 tables of 6", "CPU a command", "ms", across("tables", "cpu_ms", BOARDGAMEIO, STORED_BOARDGAMEIO)),
        (f"{PACE} commands a second", "99th percentile", "ms", paced),
        (
            "Sent to a client",
            "for each command; only Counterturn compresses",
            "B",
            across("bytes", "bytes", BOARDGAMEIO),
        ),
        ("The referee alone", "CPU a command or a choice", "ms", across("referee", "cpu_ms", SHOWDOWN)),
        ("1,000 spectators", "CPU an update", "ms", across("spectators", "cpu_ms", BOARDGAMEIO, COLYSEUS)),
        ("Rebuilding 100,000 events", "CPU", "s", across("replay", "seconds", LIBRARY)),
    )
    marks, top = [], 30
    for title, measure, unit, bars in panels:
        marks.append(
            f'<text x="16" y="{top}"><tspan class="title">{title}</tspan>'
            f'<tspan class="note" dx="10">{measure}</tspan></text>'
        )
        marks += _bars(bars, unit, top + 12)
        top += ROW * len(bars) + 46
    note = (
        "Shorter is better. Each panel has its own scale. The peers, but for Showdown, play a toy game with no rules."
    )
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {top + 12}" width="{WIDTH}" role="img">',
            f"<title>{OURS} beside its peers</title>",
            f'<style>{STYLE}</style><rect class="paper" width="100%" height="100%" rx="8"/>',
            *marks,
            f'<text class="note" x="16" y="{top - 6}" style="font-size: 12px">{note}</text>',
            "</svg>\n",
        )
    )


def _bars(bars: dict[str, float], unit: str, top: int) -> Iterator[str]:
    for place, (system, value) in enumerate(bars.items()):
        y, length = top + ROW * place, LONGEST * value / max(bars.values())
        kind = "ours" if system == OURS else "peer"
        yield f'<text x="{LEFT - 10}" y="{y + 15}" text-anchor="end">{system}</text>'
        yield f'<rect class="{kind}" x="{LEFT}" y="{y}" width="{length:.1f}" height="20" rx="2"/>'
        yield f'<text x="{LEFT + length + 8:.1f}" y="{y + 15}">{shown(value)} {unit}</text>'
