"""Text, with spans that know their file, line and column."""
