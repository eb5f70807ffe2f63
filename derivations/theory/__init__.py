"""The statistics, one subject a file."""
