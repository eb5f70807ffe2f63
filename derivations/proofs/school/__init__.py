"""School algebra on terms as a reader sees them. It steers the search, and proves nothing."""
