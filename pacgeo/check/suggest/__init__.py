"""What `check --suggest` proposes: ties for untied numerals, and our forms for MyST's."""
