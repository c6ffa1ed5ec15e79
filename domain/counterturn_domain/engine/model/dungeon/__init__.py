"""What a dungeon is made of, besides its map and its creatures."""
