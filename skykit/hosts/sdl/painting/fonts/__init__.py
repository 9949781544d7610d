"""Font files, and the runs of text that are shaped with them."""
