"""Where a worker leans on the internals of Python or of a library."""
