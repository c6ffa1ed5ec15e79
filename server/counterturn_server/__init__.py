"""Hosts tables: their logs and stores, their seats and sockets, and the command line."""
