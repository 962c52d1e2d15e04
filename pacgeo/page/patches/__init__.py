"""Where the scan leans on the internals of Markdown's extensions."""
