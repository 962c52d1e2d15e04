"""Plotly's charts, taken out of its own HTML so that a site can draw them with no other host."""
