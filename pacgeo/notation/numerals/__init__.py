"""Numbers as people print them: reading, respelling, and telling a claim from a label."""
