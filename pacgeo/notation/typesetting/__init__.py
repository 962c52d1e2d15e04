"""TeX as people write it, to MathML and to a line of plain text."""
