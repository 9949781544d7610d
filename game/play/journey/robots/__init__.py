"""The robots' behaviour: their traits, and how they move."""
