"""An encounter's log, with no I/O: its format, folding it, checkpoints, and deciding its next entry."""
