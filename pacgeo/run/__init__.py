"""Running a page's blocks, and evaluating its ties."""
