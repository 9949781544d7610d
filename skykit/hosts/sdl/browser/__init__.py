"""The game in pygbag's page."""
