"""What a side knows of the map under fog: what it remembers, and what it has in sight (G36)."""
