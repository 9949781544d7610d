"""What a played project has come to, in terms that no release of Skykit may change."""

import json

from skykit import Body


def outcome_of(player):
    scene, stage = player.scene, player.stage
    fields = {
        name: value
        for name, value in (vars(scene) | scene.report()).items()
        if type(value) in (int, float, bool, str) and not name.startswith("_")
    }
    bodies = [value for value in vars(scene).values() if isinstance(value, Body)]
    if hasattr(scene, "world"):
        bodies += [body for _, body in scene.world.query(Body)]
    outcome = {
        "scene": player.state["scene"],
        "tick": player.state["tick"],
        "fields": fields,
        "bodies": [len(bodies), sum(body.x for body in bodies), sum(body.y for body in bodies)],
        "texts": sorted(set(player.texts)),
        "saved": dict(stage.saved),
        "volumes": [stage.effects_volume, stage.music_volume],
    }
    # The last digits of `sin` and its like differ between systems.
    return json.loads(json.dumps(outcome), parse_float=lambda text: round(float(text), 3))
