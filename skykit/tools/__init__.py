"""The `skykit` command, and the site builder."""
