"""The scenes that a script lays over its own: a cutscene, a dialogue box and a request for text."""
