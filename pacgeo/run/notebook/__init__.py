"""Running a notebook's cells in a kernel, and showing their outputs."""
