"""Where logs and keyed records are kept: one contract, with Redis and SQLite behind it."""
