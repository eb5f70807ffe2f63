"""Many fits in one call: the keys of the groups, their fits, and the table of results."""
