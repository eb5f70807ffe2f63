"""What is wrong with fitting a line to these rows, in plain words."""
