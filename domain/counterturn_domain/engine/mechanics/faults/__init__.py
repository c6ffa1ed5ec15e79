"""What is wrong with an encounter's definitions, found as they are loaded."""
