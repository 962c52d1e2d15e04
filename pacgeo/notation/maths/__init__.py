"""One tree for TeX and plain arithmetic, and what reads it."""
