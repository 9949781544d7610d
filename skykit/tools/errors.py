class ToolError(Exception):
    """A command cannot go on. The message is one line that names the cause."""
