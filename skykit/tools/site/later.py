"""Divides a page's Python into what its first frame needs, and a pack that is fetched afterwards."""

import marshal

from skykit.tools.site.files import Tree, packed, unpack
from skykit.tools.site.pyodide import HELPERS, Compiled

_MARSHAL_VERSION = 2  # its bytes are the same at every build


def put_off(compiled: Compiled) -> tuple[Compiled, bytes]:
    """Every module waits that the build did not have to import. web/sitecustomize.py finds it again."""
    library, code = unpack(compiled.library), dict(compiled.code)
    later: Tree = {}
    places: dict[str, str] = {}
    for files in library, code:
        for path in sorted(files):
            module = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
            if module in compiled.imported or module == "main" or path.startswith(HELPERS):
                continue
            archive = "stdlib" if files is library else "kit" if path.startswith("skykit/") else "game"
            later[f"{archive}.zip/{path}"] = files.pop(path)
            places[module] = f"/{archive}.zip/{path}"
    code["later.marshal"] = marshal.dumps(places, _MARSHAL_VERSION)
    return compiled._replace(library=packed(library), code=code), packed(later)
