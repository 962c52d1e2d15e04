"""How numbers and mathematics are written, apart from any page."""
