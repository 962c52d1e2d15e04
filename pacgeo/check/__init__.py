"""A page on its way to a verdict; then fixes, and the report."""
