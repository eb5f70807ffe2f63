"""Pictures of fits, drawn with Matplotlib."""
