"""Sends each new entry to a table's sockets, as the update that each audience may see."""
