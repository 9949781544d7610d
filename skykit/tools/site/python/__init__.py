"""The page's Python: Pyodide, the project's packages, and the packs of compiled code."""
