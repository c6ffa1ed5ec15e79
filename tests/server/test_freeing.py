import threading

from counterturn_server.ops import freeing
from tests.support.processes import eventually


async def test_many_parts_are_freed_off_the_event_loop_and_the_last_first(monkeypatch):
    class Part(int):
        def __del__(self):
            freed.append((int(self), threading.current_thread().name))

    monkeypatch.setattr(freeing, "GRACE_SECONDS", 0)
    freed, numbers = [], range(freeing.FEW + 1)
    parts = [*map(Part, numbers)]
    freeing.free_gradually(parts.pop(0) for _ in numbers)

    await eventually(lambda: len(freed) == len(numbers))
    assert freed == [(number, "freeing") for number in reversed(numbers)]
