"""Python runs this as it starts in the canvas page. It only saves time: the game is the same without it."""

import dataclasses
import gc
import marshal

gc.disable()  # importing makes no garbage worth looking for; skykit/hosts/canvas.py turns it on again

# A dataclass writes its methods as text and compiles that. The build did so already, in precompile.py.
_COMPILED = marshal.loads(__spec__.loader.get_data("dataclasses.marshal"))
dataclasses.exec = lambda source, *scopes: exec(_COMPILED.get(source, source), *scopes)
