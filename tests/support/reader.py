"""The far end of an outbox, without a socket."""

import json

from websockets.protocol import Protocol, Side

from counterturn_server.broadcast.outbox import Outbox


class Reader:
    """A transport whose buffer is full after `room` more writes."""

    def __init__(self):
        self.written, self.close_code = [], None
        self.room = float("inf")
        self.outbox = Outbox(self, self._hang_up)

    def is_closing(self):
        return False

    def write(self, frames):
        self.written.append(frames)
        self.room -= 1
        if self.room == 0:
            self.outbox.pause()

    def _hang_up(self, close_code, final_messages):
        self.close_code = close_code
        self.write(final_messages)

    @property
    def messages(self):
        client = Protocol(Side.CLIENT, max_size=None)
        client.receive_data(b"".join(self.written))
        return [json.loads(frame.data) for frame in client.events_received()]
