"""The server's own log, on standard error: readable on a terminal, and JSON otherwise."""

import json
import logging
import sys
from datetime import UTC, datetime

import msgspec
import structlog
from structlog.typing import EventDict, Processor

_encode = msgspec.json.Encoder(enc_hook=repr).encode


class _Lines:
    def msg(self, message: str) -> None:
        """Writes a line. On a full disk, or a closed pipe, it is lost and play goes on."""
        try:  # noqa: SIM105
            sys.stderr.write(message + "\n")
        except OSError:
            pass

    info = warning = error = exception = critical = msg


def _stamped(_: object, level: str, line: EventDict) -> EventDict:
    line["level"] = "error" if level == "exception" else level
    line["timestamp"] = _encode(datetime.now(UTC))[1:-1].decode()
    return line


def _as_json(_: object, __: str, line: EventDict) -> str:
    """Writes a line as JSON in ASCII, so that nothing a client sent can end a line or steer a terminal."""
    try:
        return _encode(line).decode("ascii")
    except UnicodeError:
        return json.dumps(line, default=repr, separators=(",", ":"))


def start_logging() -> None:
    stamps: list[Processor] = [structlog.contextvars.merge_contextvars, _stamped]
    # Plain tracebacks: the richer kinds print local variables, and so secrets.
    rendering: list[Processor] = (
        [
            structlog.dev.ConsoleRenderer(
                colors=sys.platform != "win32", exception_formatter=structlog.dev.plain_traceback
            )
        ]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, _as_json]
    )
    structlog.configure(
        processors=[*stamps, *rendering],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: _Lines(),
        cache_logger_on_first_use=True,
    )

    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries])
    logging.captureWarnings(True)
