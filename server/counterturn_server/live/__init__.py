"""Tables in play on this node: loading them, taking their commands in order, timers, presence and the bot."""
