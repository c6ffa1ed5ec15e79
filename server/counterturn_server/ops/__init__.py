"""What running a server takes besides the game: limits, metrics, logging and garbage collection."""
