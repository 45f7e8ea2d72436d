"""Running the views."""
