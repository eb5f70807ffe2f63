"""Documents: where their maths stands, and what it means there."""
