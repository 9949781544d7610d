"""All that is seen and heard. `SCENES` are those that open by name. Each is imported when first shown."""

SCENES = {
    "title": "game.scenes.title:Title",
    "run": "game.scenes.run.scene:Run",
    "slice": "game.scenes.slice.scene:Slice",
    "journey": "game.scenes.journey.scene:open_journey",
    "workshop": "game.scenes.workshop.editor:open_workshop",
    "field": "game.scenes.lab.field:Field",
    "layers": "game.scenes.lab.layers:Layers",
    "ball": "game.scenes.lab.ball:Ball",
    "gui": "game.scenes.lab.gui:GuiTour",
    "sandbox": "game.scenes.lab.sandbox:Sandbox",
    "hopper": "game.scenes.lab.hopper:open_hopper",
    "lanterns": "game.scenes.lab.lanterns:Lanterns",
}
