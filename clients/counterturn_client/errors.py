"""These are the errors that the client raises. Each text is a sentence that can be shown as it is."""

from counterturn_projections.wire.messages import Refusal


class ServerError(Exception):
    """The server cannot be reached, or turned a request down."""


class Refused(ServerError):
    """The server refused a message. `refusal` is its reply."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.text)
        self.refusal = refusal
