"""Worker processes, and the files that they touch. They know nothing of pages."""
