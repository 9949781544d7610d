class FormatError(ValueError):
    """A file, link or stored value cannot be read. The message is one line, fit to show to a player."""
