"""Finding the moves for each kind of claim, and setting them out as chains of steps."""
