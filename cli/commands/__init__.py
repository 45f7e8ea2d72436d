"""One module for each command. Each has an `app`, which `main` finds."""
