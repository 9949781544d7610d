"""A three-way merge of saved values: what two tabs each changed, from a common base, in one value."""

from collections import defaultdict
from typing import Any, NamedTuple

MISSING: Any = object()


def merge(base: Any, ours: Any, theirs: Any) -> Any:
    """Both sides' changes. Where they changed the same entry, ours wins, but a change outlives a removal.

    Our lists and dictionaries are updated in place, so whoever holds one sees the result.
    """
    if _same(base, theirs):
        return ours
    if type(ours) is type(theirs) and type(ours) in (list, dict):
        if type(base) is not type(ours):  # both made it
            if _same(ours, theirs):
                return ours
            base = type(ours)()
        return _merge_lists(base, ours, theirs) if type(ours) is list else _merge_dicts(base, ours, theirs)
    return theirs if ours is MISSING or _same(base, ours) else ours


def _same(first: object, second: object) -> bool:
    """Unlike `==`, it tells 1 from True, and finds NaN the same as itself."""
    return repr(first) == repr(second)


def _merge_dicts(base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    keys = theirs | ours if list(ours) == list(base) else ours | theirs
    merged = {key: merge(*(side.get(key, MISSING) for side in (base, ours, theirs))) for key in keys}
    ours.clear()
    ours.update((key, value) for key, value in merged.items() if value is not MISSING)
    return ours


def _merge_lists(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    our_edit, their_edit = _edit(base, ours), _edit(base, theirs)
    order = list(range(len(base)))
    for edit in their_edit, our_edit:
        if list(edit.kept) != sorted(edit.kept):
            order = [at for at in order if at not in edit.kept] + list(edit.kept)
    merged = []
    for at in order:
        merged += their_edit.inserted[at] + our_edit.inserted[at]
        merged.append(merge(base[at], our_edit.kept.get(at, MISSING), their_edit.kept.get(at, MISSING)))
    merged += their_edit.inserted[len(base)] + our_edit.inserted[len(base)]
    ours[:] = [item for item in merged if item is not MISSING]
    return ours


class _Edit(NamedTuple):
    kept: dict[int, Any]  # by its index in the base, what each item has become, in their new order
    inserted: dict[int, list[Any]]  # by the index in the base of the item that they come before


def _edit(base: list[Any], changed: list[Any]) -> _Edit:
    origins = _origins(list(map(repr, base)), list(map(repr, changed)))
    edit = _Edit({}, defaultdict(list))
    new_items: list[Any] = []
    for at, item in enumerate(changed):
        if at in origins:
            edit.kept[origins[at]], edit.inserted[origins[at]], new_items = item, new_items, []
        else:
            new_items.append(item)
    edit.inserted[len(base)] = new_items
    return edit


def _origins(before: list[str], after: list[str]) -> dict[int, int]:
    """For each index in `after`, the index in `before` of the item that it came from, if any.

    A list is read as a row of slots, or as a sequence that grows and shrinks: whichever needs fewer steps.
    Where no two items are alike, one that has moved is followed too.
    """
    from difflib import SequenceMatcher  # slow to load, and needed only when two tabs meet

    blocks = [(0, len(before), 0, len(after))]
    steps_by_slot = sum(map(str.__ne__, before, after)) + abs(len(before) - len(after))
    opcodes = SequenceMatcher(None, before, after).get_opcodes()
    if sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in opcodes if tag != "equal") < steps_by_slot:
        blocks = [opcode[1:] for opcode in opcodes]
    origins = {j: i for i1, i2, j1, j2 in blocks for i, j in zip(range(i1, i2), range(j1, j2), strict=False)}
    places, items = {item: at for at, item in enumerate(before)}, set(after)
    if len(places) == len(before) and len(items) == len(after):
        origins = {at: origin for at, origin in origins.items() if before[origin] not in items}
        origins |= {at: places[item] for at, item in enumerate(after) if item in places}
    return origins
