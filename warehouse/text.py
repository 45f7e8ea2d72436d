"""The characters in users' text that a terminal would obey."""

# Controls other than tab and line feed, and direction overrides, as Python and DuckDB read them inside [].
CONTROL_CHARACTERS = r"\x00-\x08\x0b-\x1f\x7f-\x9f" + "\u202a-\u202e\u2066-\u2069"
