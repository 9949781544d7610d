from skykit.runtime.diagnostics import ProjectError


class ToolError(ProjectError):
    """A command cannot go on. The message is one line that names the cause."""
