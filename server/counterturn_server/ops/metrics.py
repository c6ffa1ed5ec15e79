"""The metrics that `/metrics` serves. No label holds a table, a seat or anything that a client sent."""

import asyncio

from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

MEDIA_TYPE = CONTENT_TYPE_LATEST

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

latency = Histogram("counterturn_command_seconds", "From reading a command to its reply", buckets=_SECONDS)
sockets = Gauge("counterturn_sockets", "Open WebSockets")
tables = Gauge("counterturn_tables", "Tables in memory")
conflicts = Counter("counterturn_conflicts", "Appends that lost to another node's, or were repeats")
dropped = Counter("counterturn_dropped_clients", "Sockets that were closed because they did not read")
resynced = Counter("counterturn_resynced_clients", "Snapshots that took the place of a slow socket's queue")
refusals = Counter("counterturn_refusals", "Refusals that were sent", ["fault"])
jobs = Gauge("counterturn_jobs", "Work that is on a worker, or waiting for one", ["kind"])
_tasks = Gauge("counterturn_tasks", "Tasks of the event loop")


def exposition() -> bytes:
    _tasks.set(len(asyncio.all_tasks()))
    return generate_latest()
