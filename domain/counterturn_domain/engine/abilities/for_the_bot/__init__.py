"""What an ability is worth, as the bot is told. No rule reads any of it."""
