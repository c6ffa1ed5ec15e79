"""These are the types that travel between the server and its clients. Nothing here imports the rules."""
