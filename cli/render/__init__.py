"""How sections look: in a terminal, on a page, as figures."""
