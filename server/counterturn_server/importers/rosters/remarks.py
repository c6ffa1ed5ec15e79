"""Collects the remarks on a roster."""

from itertools import groupby

MOST_RUNS_NAMED = 8


class Remarks:
    """This holds each remark once, with the rows that it is about."""

    def __init__(self) -> None:
        self._rows: dict[str, list[int]] = {}

    def add(self, text: str, *rows: int) -> None:
        self._rows.setdefault(text, []).extend(rows)

    def told(self) -> tuple[str, ...]:
        return tuple(_with_rows(text, sorted(set(rows))) for text, rows in self._rows.items())


def _with_rows(text: str, rows: list[int]) -> str:
    """A remark with its rows, such as `Those with no side are foes: rows 2 to 5, 9.`"""
    if not rows:
        return text
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0])]
    named = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs[:MOST_RUNS_NAMED]]
    if more := sum(map(len, runs[MOST_RUNS_NAMED:])):
        named.append(f"and {more:,} more")
    return f"{text.removesuffix('.')}: row{'s' * (len(rows) > 1)} {', '.join(named)}."
