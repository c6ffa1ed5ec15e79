"""The shapes that travel between server and clients. Nothing here imports the game."""
