"""What happens in a dungeon besides fighting: groups that wait and wake, following, torches and loot."""
