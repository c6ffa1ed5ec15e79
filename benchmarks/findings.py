"""What a part of the benchmark found, and how it is printed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import TypeVar

from benchmarks.rig import OURS, Figures

Case = TypeVar("Case")
Row = Sequence[str | float]


@dataclass(frozen=True)
class Findings:
    title: str
    rows: Sequence[Row]
    """The first holds the headings. A part that was skipped has none."""
    raw: Figures
    keys: dict[str, float] = field(default_factory=dict)
    """The figures that have a target."""
    remarks: Sequence[str] = ()

    def markdown(self) -> str:
        if not self.rows:
            return "\n\n".join((f"### {self.title}", *self.remarks)) + "\n"
        headings, *rows = self.rows
        lines = (f"| {' | '.join(map(shown, row))} |" for row in (headings, ["---"] * len(headings), *rows))
        return "\n\n".join((f"### {self.title}", "\n".join(lines), *self.remarks)) + "\n"


def shown(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if isinstance(cell, int) or cell >= 100 else f"{cell:.1f}" if cell >= 10 else f"{cell:.2f}"


def ratios(found: dict[str, Figures], figure: str, **peers: str) -> dict[str, float]:
    """For each key, that peer's figure over ours, if the peer was run."""
    return {key: found[peer][figure] / found[OURS][figure] for key, peer in peers.items() if peer in found}


def interleaved(runs: int, cases: Iterable[Case], measure: Callable[[Case], Figures]) -> dict[Case, Figures]:
    """Each figure's median. The cases take turns, so that a slow minute of the machine falls on all of them."""
    taken: dict[Case, list[Figures]] = {case: [] for case in cases}
    for _ in range(runs):
        for case, figures in taken.items():
            figures.append(measure(case))
    return {case: merged(figures, median) for case, figures in taken.items()}


def merged(runs: Sequence[Figures], average: Callable[[list[float]], float]) -> Figures:
    def figure(name: str) -> float | Figures:
        values = [run[name] for run in runs if name in run]
        return merged(values, average) if isinstance(values[0], dict) else average(values)

    return {name: figure(name) for name in dict.fromkeys(name for run in runs for name in run)}
