"""A page's text, from a file, a notebook or a snippet, with spans that know their place."""
