"""Reads and writes one table's data in a store: its logs, pictures and links, within its size limits."""
