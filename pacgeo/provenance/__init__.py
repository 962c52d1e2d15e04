"""A tie's value, and where it came from: the statements and the inputs behind it."""
