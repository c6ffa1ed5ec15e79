"""Takes a declaration, and runs the stack of frames until it is empty or somebody must be asked."""
