"""Where running a page leans on the internals of Python or of a library."""
