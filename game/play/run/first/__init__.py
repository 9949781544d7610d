"""Version 1 of the rules, kept so that its recordings still play. Nothing here may change its results."""
