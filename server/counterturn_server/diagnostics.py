"""The server's own log, on standard error: readable on a terminal, and JSON otherwise."""

import logging
import sys
from contextlib import suppress

import structlog
from structlog.typing import Processor


class _Lines(structlog.WriteLogger):
    def msg(self, message: str) -> None:
        """On a full disk, or a closed pipe, the line is lost and play goes on."""
        with suppress(OSError):
            super().msg(message)

    info = warning = error = exception = critical = msg


def start_logging() -> None:
    stamps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    # Plain tracebacks: the richer kinds print local variables, and so secrets.
    rendering: list[Processor] = (
        [
            structlog.dev.ConsoleRenderer(
                colors=sys.platform != "win32", exception_formatter=structlog.dev.plain_traceback
            )
        ]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*stamps, *rendering],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: _Lines(sys.stderr),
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
