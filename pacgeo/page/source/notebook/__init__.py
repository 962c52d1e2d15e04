"""A notebook, as JSON or as jupytext, read as one Markdown page."""
