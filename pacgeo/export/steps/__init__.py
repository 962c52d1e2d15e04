"""The steps that turn a page of the site into a chapter of a file."""
