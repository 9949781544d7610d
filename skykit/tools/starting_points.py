"""What a new project is made of: an example, and the templates that go with any."""

from skykit.runtime.assets import KIT

EXAMPLES, TEMPLATES = KIT / "examples", KIT / "tools/templates"
DESTINATIONS = {
    "pyproject.txt": "pyproject.toml",
    "readme.txt": "README.md",
    "gitignore.txt": ".gitignore",
    "pages.yml": ".github/workflows/pages.yml",
}
