"""The fights that the benchmark plays, and a way to play them without a server."""
