"""The commands that are not declarations: the GM's rulings, seats, chat, and those that the server sends."""
