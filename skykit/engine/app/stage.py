"""What every scene shares: the platform, the window, input, sound, messages and the stack of scenes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from skykit.engine import events
from skykit.engine.app.debug_panel import DebugPanel
from skykit.engine.app.journal1_menus import Journal1PauseMenu
from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.menus import FocusPause, PauseMenu
from skykit.engine.app.scene import UNDER_CONSTRUCTION, Scene
from skykit.engine.app.sounds import SceneLoops, Sound
from skykit.engine.documents import Documents
from skykit.engine.errors import FormatError, nearest
from skykit.engine.events import Preferences, Resized
from skykit.engine.graphics.draw_list import DrawList, Picture, mix
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Element
from skykit.engine.gui.messages import place_message
from skykit.engine.gui.touch_controls import button_label, check_touch
from skykit.engine.input.bindings import MENU_KEYS
from skykit.engine.input.input_map import Input
from skykit.engine.input.players import MultiplayerInput
from skykit.engine.marking import N_
from skykit.engine.old_journals import IS_VERSION_1
from skykit.engine.platform import (
    MUSIC_LAYERS,
    Announce,
    AskText,
    Platform,
    PlayMusic,
)
from skykit.engine.rng import Rng
from skykit.engine.saved import SAVED_KEY, SETTINGS_KEY, Saved

if TYPE_CHECKING:
    from skykit.engine.app.project import Project
    from skykit.engine.app.transitions import Fade, SceneChange
    from skykit.engine.translations import Catalog

SceneMaker = Callable[..., Scene]  # given the stage and the arguments of `open`; usually a scene's class
Files = tuple[tuple[str, bytes], ...]

MESSAGE_MS = 5000.0
_SEEN_MS = 1500.0  # after which a message goes with its scene


class Stage:
    """What every scene has as `self.stage`. A project may subclass it."""

    unsaved_warning = N_("Your progress could not be saved. Close again to lose it.")
    copied_message = N_("Link copied.")
    recording_contents = "the game's own notes of how you played"
    """What `recording` holds, as the player is told before saving it."""

    def __init__(self, platform: Platform, project: "Project", opening: LaunchOptions | None = None) -> None:
        self.platform = platform
        """The way to ask the host for more, such as a file in `assets` or a line of text."""
        self.project = project
        """The `Project` that is being played."""
        self.opening = opening or LaunchOptions()
        """How the game was started: `opening.parameters` holds the page's query."""
        self.scenes_shown = 0
        self.today = ""  # in UTC, as 2026-12-25, once the host has said
        self.update_ready = False
        """Whether the page has a new release, which the request `ApplyUpdate` would start."""
        self.store = Documents(platform, on_failure=self._warn_of_failure)
        """Stored texts and documents, for more than `saved` can hold."""
        self.screen = Resized(960, 540)
        """The window's size, for `Viewport.fit`."""
        self.ui = Viewport.for_interface(self.screen)
        """The view that buttons are placed in, with (0, 0) at the top left."""
        self.preferences = Preferences()
        """What the player's system says, such as `reduced_motion`."""
        self.input = MultiplayerInput(len(project.players)) if project.players else Input()
        self.bindings = self.input.bindings = project.bindings()
        """The keys of the project's actions, with the player's changes."""
        self.debug = DebugPanel(platform.now_ms)
        """The panel behind F3. It shows whatever is put in the dictionary `debug.values`."""
        self.theme = self.project.colours
        """The project's colours."""
        self._chose_resolution = False  # in a menu, which then outranks the address
        self.default_settings: Mapping[str, Any] = {}
        """What `setting` gives until the player has changed it, as in `{"music": 0.6}`."""
        self.effects_volume = 1.0
        """The player's choice, from 0 to 1."""
        self._loops = SceneLoops(self)
        self._music_volume = 1.0
        self.has_music = False  # until some is played
        self.scenes: list[Scene] = []  # the last is on top, and alone hears input
        self.scene_change: SceneChange | None = None
        self.language = next(iter(project.languages), "")
        """The code of the one that is in use, from the project's `languages`."""
        self._catalog: Catalog | None = None
        self._chose_language = False  # in a menu, which then outranks the address
        self.message: Element | None = None
        """What `say` last showed. Set it to None to take it away."""
        self._seen_message: Element | None = None
        self._track: tuple[str, float, Mapping[str, float] | None] = ("", 1.0, None)
        self._seeds = Rng(self.opening.entropy if self.opening.seed is None else self.opening.seed)
        self._dictionaries: list[Saved] = []
        self._has_warned = False
        self._widths = lru_cache(maxsize=1024)(platform.measure_text)

    @cached_property
    def saved(self) -> Saved:
        """A dictionary that is there again the next time that the game is played."""
        return self._dictionary(SAVED_KEY)

    @cached_property
    def settings(self) -> Saved:
        """What the pause menu keeps: the volumes and the player's keys."""
        return self._dictionary(SETTINGS_KEY)

    @property
    def full_resolution(self) -> bool:
        """Whether the player wants every pixel, even on a device that then shows fewer frames."""
        is_in_address = self.opening.parameters.get("resolution") == "full" and not self._chose_resolution
        return is_in_address or self.settings.get("resolution") == "full"

    @full_resolution.setter
    def full_resolution(self, on: bool) -> None:
        self._chose_resolution = True
        self.settings["resolution"] = "full" if on else "auto"
        self.settings.flush()

    @property
    def music_volume(self) -> float:
        """The player's choice, from 0 to 1. Setting it changes what is playing."""
        return self._music_volume

    @music_volume.setter
    def music_volume(self, volume: float) -> None:
        self._music_volume = volume
        if self._track[0]:
            self.play_music(*self._track)

    @property
    def scene_name(self) -> str:
        """Of the scene that is being played: its name in the project's `scenes`, or else its class's."""
        lowest = self.scenes[:1]
        return self.project.scene_name(lowest[0]._opened_as or type(lowest[0])) if lowest else ""

    @property
    def device(self) -> str:
        """The device to give hints for: "touch", "mouse", "keyboard" or "gamepad"."""
        return self.input.device or ("touch" if self.preferences.touch_screen else "keyboard")

    @property
    def is_in_cutscene(self) -> bool:
        """Whether a cutscene or a dialogue box has taken the controls from the player."""
        return any(scene._is_scripted for scene in self.scenes)

    @property
    def is_in_old_journal(self) -> bool:
        """Whether a journal of version 1 is being replayed, whose taps expect the menus of its time."""
        return IS_VERSION_1.get()

    def setting(self, name: str) -> Any:
        """An entry of `settings`, or else of `default_settings`, or else None."""
        return self.settings[name] if name in self.settings else self.default_settings.get(name)

    def bind_keys(self, action: str, codes: Sequence[str]) -> None:
        """Give an action these keys, taking them from any other, and keep that in `settings`."""
        self.apply_settings()  # or a key that another tab has just bound would have two jobs
        bindings = self.bindings
        before = dict(bindings.keys)
        bindings.assign(action, tuple(codes))
        for name, now in bindings.keys.items():
            if now != before[name]:
                self.settings[f"keys.{name}"] = list(now)
        in_use = [code for now in bindings.keys.values() for code in now]
        if labels := {code: bindings.labels[code] for code in in_use if code in bindings.labels}:
            self.settings["key_labels"] = labels
        self.settings.flush()

    def is_held(self, action: str) -> bool:
        """Whether an action is down just now, for `animate` and `draw`. Rules read `Controls` instead."""
        return self.input.is_held(action)

    def key_name(self, action: str, player: int | None = None) -> str:
        """What to call an action's key, pad button or button on a touch screen in a hint.

        Given one of the project's `players`, it is their own, on the device that they are using.
        """
        bindings, device = self.bindings, self.device
        player, action = bindings.owners.get(action, (player, action))
        if device == "touch" and player in (None, 1) and any(action in scene.touch for scene in self.scenes):
            return self.gettext(button_label(action))
        if action not in bindings.keys and action not in MENU_KEYS:
            raise LookupError(f"there is no action {action!r}{nearest(action, bindings.keys)}")
        if player is not None:
            if not isinstance(self.input, MultiplayerInput):
                raise LookupError(f"there is no player {player}: the project has no `players`")
            device = self.input.device_of(player)
            if device != "gamepad" and bindings.is_per_player(action):
                action = f"player_{player}_{action}"
        return self.gettext(bindings.name(action, device))

    def gettext(self, text: str) -> str:
        """A text in the player's language, or as it is if it has no translation."""
        return self._translated(None, text) or text

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        """The form for a count, as in `ngettext("{n} key", "{n} keys", n).format(n=n)`."""
        return self._translated(None, singular, count) or (singular if count == 1 else plural)

    def pgettext(self, context: str, text: str) -> str:
        """As `gettext`, for a text that has several meanings. The `context` is its `msgctxt`."""
        return self._translated(context, text) or text

    def npgettext(self, context: str, singular: str, plural: str, count: int) -> str:
        """As `ngettext`, with a context."""
        return self._translated(context, singular, count) or (singular if count == 1 else plural)

    def choose_language(self, code: str) -> None:
        """Change to one of the project's `languages`, keep the choice, and lay every scene out again."""
        if code not in self.project.languages:
            raise LookupError(f"the project has no language {code!r}{nearest(code, self.project.languages)}")
        self.settings["language"], self._chose_language = code, True
        self.settings.flush()
        self.apply_language()
        for scene in self.scenes:
            scene.refresh()

    def apply_language(self) -> None:
        if languages := self.project.languages:
            from skykit.engine.translations import best_language, read_catalog

            asked = "" if self._chose_language else self.opening.parameters.get("language", "")
            wanted = [asked, str(self.settings.get("language", "")), *self.preferences.languages]
            source = next(iter(languages))
            self.language = best_language(wanted, languages) or source
            self._catalog = read_catalog(self.platform.read_asset, self.language, self.language == source)

    def _translated(self, context: str | None, text: str, count: int | None = None) -> str:
        return self._catalog.find(context, text, count) if self._catalog else ""

    def measure(self, text: str, size: float, font: str = "") -> float:
        """The width of one line, in the units of `size`."""
        return self._widths(str(text), size, font)

    def new_seed(self) -> int:
        """For a `World` or an `Rng`. It is new at every call, and the same again in a replay."""
        return self._seeds.integer(0, 999_999)

    def open(
        self, scene: SceneMaker | str, *arguments: Any, transition: "Fade | None" = None, **options: Any
    ) -> None:
        """Go to a scene, given its class or its name in the project's `scenes`.

        Other arguments go to its `__init__`, after the stage. A `transition` is a `Fade` or a `Wipe`.
        """
        if not isinstance(scene, str) and not callable(scene):
            raise TypeError("stage.open takes a scene's class or name: for one that is made, use stage.show")
        for dictionary in self._dictionaries:
            dictionary.reload()
        made = self.project.scene_maker(scene)(self, *arguments, **options)
        _checked(made)._opened_as = scene
        if transition is None or made._is_replaced:
            self.show(made)
            return
        from skykit.engine.app.transitions import SceneChange

        if self.scenes and not UNDER_CONSTRUCTION:
            self.scene_change = SceneChange(self, transition, made)
        else:  # there is nothing to cover
            self.show(made)
            self.scene_change = SceneChange(self, transition, None)

    def pause(self) -> None:
        """Show the pause menu."""
        own, usual = self.project.pause_menu, Journal1PauseMenu if IS_VERSION_1.get() else PauseMenu
        self.push(usual(self) if isinstance(own, bool) else own(self))

    def wait_for_player(self) -> None:
        if self.input.device:  # or nobody has begun to play
            self.push(FocusPause(self))

    def resize(self, screen: Resized) -> None:
        """A window with no area, as when minimised, keeps the last good size."""
        if screen.width >= 1 and screen.height >= 1:
            self.screen = replace(screen, pixel_ratio=screen.pixel_ratio or 1.0)
            self.ui = Viewport.for_interface(self.screen)
            if not self.input.device:
                self.input.pointer = (screen.width / 2, screen.height / 2)
            for scene in self.scenes:
                scene.refresh()

    def push(self, scene: Scene) -> None:
        """Lay a scene over the one showing."""
        if _checked(scene)._is_replaced:
            return
        if (maker := next(reversed(UNDER_CONSTRUCTION), scene)) is not scene and not maker._is_replaced:
            maker._pushed_early += (scene,)
            return
        self._hand_input_over()
        self.scenes.append(scene)
        scene.refresh()
        scene.attach()
        check_touch(type(scene).__name__, scene.touch, self.bindings.keys)
        waiting, scene._pushed_early = scene._pushed_early, ()
        for each in waiting:
            self.push(each)

    def pop(self) -> None:
        """Take the top scene away."""
        self.dismiss(self.scenes[-1])

    def dismiss(self, scene: Scene) -> None:
        # It may be anywhere in the stack, or gone already.
        if scene in self.scenes:
            self._hand_input_over()
            self.scenes.remove(scene)
            scene._leave()
            if self.scenes:
                self.scenes[-1].refresh()

    def show(self, scene: Scene) -> None:
        """Replace every scene with this one."""
        if _checked(scene)._is_replaced:
            return
        for maker in UNDER_CONSTRUCTION:
            maker._is_replaced = maker is not scene
        while self.scenes:
            self.scenes.pop()._leave()
        if self.scene_change and self.scene_change.scene:
            self.scene_change = None  # the scene that it was leading to is not wanted now
        if self.message is self._seen_message:
            self.message = None
        self.scenes_shown += 1
        self.debug.forget_laps()
        self.debug.values.clear()
        self.push(scene)

    def release_input(self) -> None:
        """Let go of every key, button and finger."""
        self.input.release()
        for scene in self.scenes:
            scene.gui.release()

    def sound(
        self, name: str, volume: float = 1.0, *, pitch: float = 1.0, pan: float = 0.0, loop: bool = False
    ) -> Sound:
        """Play the file of this name in `assets/sound`, once or in a loop.

        A loop belongs to the scene that starts it: it pauses while that stands still, and ends with it.
        """
        sound = Sound(self, name, volume, pitch, pan, loop=loop)
        if loop:
            self._loops.add(sound)
        return sound

    def play_music(self, track: str, volume: float = 1.0, layers: Mapping[str, float] | None = None) -> None:
        """Loop the file of this name in `assets/sound`, in place of the last. "" is silence.

        `layers` names up to three more files to loop in step with it, each with a volume from 0 to 1. Call
        again with other volumes, and the music builds or thins without starting over.
        """
        if layers and len(layers) > MUSIC_LAYERS:
            raise ValueError(f"music can have {MUSIC_LAYERS} layers, not {len(layers)}")
        self._track = (track, volume, layers)
        self.has_music |= bool(track)
        self.platform.request(PlayMusic(track, volume * self.music_volume, tuple((layers or {}).items())))

    def say(self, text: str) -> None:
        """Show a message at the top of the screen for a few seconds."""
        message = self.message = Element(
            text=str(text),
            radius=14,
            fill=mix(self.theme.panel, self.theme.button, 0.35),  # so that it shows against a panel
        )

        def mark_seen() -> None:
            self._seen_message = message
            message.wait(MESSAGE_MS - _SEEN_MS - 300, lambda: message.fade_out(300))

        message.wait(_SEEN_MS, mark_seen)
        self.place_message()
        self.platform.request(Announce(text))

    async def talk(
        self,
        text: str,
        speaker: str = "",
        portrait: Picture | None = None,
        *,
        choices: Sequence[str] = (),
        speed: float = 45,
        top: bool = False,
    ) -> int | None:
        """In a script: show a dialogue box until it is read. With `choices`, it returns the chosen index.

        `speed` is in letters a second. The box is at the bottom of the screen, unless `top`.
        """
        from skykit.engine.app.overlays.dialogue import Speech, talk

        return await talk(self, Speech(str(text).strip(), speaker, portrait, choices, speed, top))

    async def ask_text(self, prompt: str, text: str = "") -> str | None:
        """In a script: have the player enter one line, which starts as `text`. It is None if they cancel."""
        from skykit.engine.app.overlays.text_entry import ask_text

        return await ask_text(self, prompt, text)

    def begin_cutscene(self, skip: Callable[[], None]) -> Scene:
        from skykit.engine.app.overlays.cutscene import Cutscene

        self.push(cutscene := Cutscene(self, skip))
        return cutscene

    def draw_panel(
        self, out: DrawList, x: float, y: float, width: float, height: float, alpha: float = 1.0
    ) -> None:
        """The ground of cards and dialogue boxes: the project's `panel`, or else a box in its colours."""
        if self.project.panel:
            self.project.panel.draw(out, x, y, width, height, alpha)
        else:
            out.rect(x, y, width, height, self.theme.panel, alpha, radius=24)
            out.rect(x, y, width, height, self.theme.button, 0.8 * alpha, radius=24, outline=1.5)

    def place_message(self) -> None:
        """Keep the message clear of the buttons that there now are."""
        if self.message and self.message.opacity and self.scenes:
            top = self.scenes[-1]
            place_message(self.message, self.ui.safe, top.top_bar, top.gui.elements, self.measure)

    # A project's own stage may replace or extend the methods from here to `replay`.

    def start(self) -> None:
        """Open the first scene."""
        asked = self.opening.parameters.get("scene", "")
        self.open(asked if asked in self.project.scenes else self.project.start)

    def apply_settings(self) -> None:
        """Take the volumes and the keys from `settings`."""

        def volume(name: str) -> float:
            value = self.setting(name)
            return min(1.0, max(0.0, value)) if isinstance(value, int | float) else 1.0

        self.settings.reload()
        self.effects_volume, self.music_volume = volume("effects"), volume("music")
        keys = self.bindings.keys = self.project.bindings().keys
        for action in keys:
            if isinstance(codes := self.setting(f"keys.{action}"), list):
                keys[action] = tuple(map(str, codes))
        if isinstance(labels := self.setting("key_labels"), dict):
            self.bindings.labels = {code: str(label) for code, label in labels.items()} | self.bindings.labels

    def notice(self, event: events.Event) -> None:
        """First sight of every event, whichever scene is showing. A subclass must pass it on to this."""
        self.store.hear(event)
        match event:
            case events.Pointer() | events.Key():
                pass
            case Resized():
                self.resize(event)
            case Preferences():
                earlier, self.preferences = self.preferences, event
                if self.scenes and event.languages != earlier.languages:
                    self.apply_language()
                self.resize(self.screen)
            case events.Today(date) if date != self.today:
                self.today = date
                self.scenes[-1].refresh()
            case events.UpdateReady():
                self.update_ready = True
                self.scenes[-1].refresh()
            case events.Activated(label):
                gui = self.scenes[-1].gui
                for button in [button for button in gui.buttons if button.label == label][:1]:
                    gui.tap(button)
            case events.FileSaved(place, error):
                _ = self.gettext
                words = _("Could not save the file: {error}") if error else _("Saved to {place}")
                self.say(words.format(error=error, place=place))
            case events.FilesOpened(_, error) if error:
                self.say(error)
            case events.LinkOpened(fragment):
                self.open_link(fragment)
            case events.LinkCopied(link, error, shared=False):
                if error:
                    self.platform.request(AskText(self.gettext("Copy this link"), link))
                else:
                    self.say(self.gettext(self.copied_message))
            case events.Reloadable(bookmark) if bookmark:
                self.reopen(bookmark)

    def open_link(self, fragment: str) -> None:
        """The page's address has this after its #, as from `CopyLink`."""

    def open_files(self, files: Files) -> None:
        """The player dropped or picked these, each a name and its bytes, and the scene did not take them.

        A crash recording holds none of them, unless the game requests `Accept` for those that it uses.
        """

    @staticmethod
    def gather(path: str, read: Callable[[str], bytes]) -> Files:
        """On the desktop: a dropped file, with any that it names. If this is empty, it comes alone."""
        return ()

    def reopen(self, bookmark: str) -> None:
        """The page was reloaded, and this is what the scene's `reload_bookmark` gave before."""

    def report(self) -> dict[str, Any]:
        """Fields that the state has in every scene, unless the scene's own `report` replaces them."""
        return {}

    def recording(self) -> str | None:
        """The game so far in the project's own format, to hand over after a crash in place of Skykit's."""
        return None

    def replay(self, text: str | bytes) -> dict[str, Any]:
        """Run such a recording, and return its `ticks`, `outcome`, `score` and `digest`."""
        raise FormatError(f"this is not a recording of {self.project.name}")

    def pass_time(self, ms: float) -> None:
        """Store whatever is due. Skykit calls this on every frame."""
        for dictionary in self._dictionaries:
            dictionary.pass_time(ms)
        self.store.pass_time(ms)

    def flush(self) -> bool:
        """Store everything now. Returns whether all is safe, so that closing loses nothing."""
        for scene in self.scenes:
            scene.save_progress()
        for dictionary in self._dictionaries:
            dictionary.flush()
        self.store.flush()
        return not self.store.has_unsaved

    def _hand_input_over(self) -> None:
        self.input.change_scene()
        for scene in self.scenes:
            scene.gui.release()

    def _dictionary(self, key: str) -> Saved:
        self._dictionaries.append(Saved(self.store, key))
        return self._dictionaries[-1]

    def _warn_of_failure(self, reason: str) -> None:
        if self.store.has_failures and not self._has_warned:
            self._has_warned = True
            self.say(self.gettext("Your progress is not being saved: {reason}").format(reason=reason))


def _checked(scene: Scene) -> Scene:
    if isinstance(scene, type | str):
        raise TypeError("this takes a scene that is made, as Card(stage): stage.open takes a class or name")
    if not (hasattr(scene, "gui") or getattr(scene, "_is_replaced", False)):
        raise TypeError(
            f"{type(scene).__name__} must be a Scene whose __init__ calls super().__init__(stage)"
        )
    return scene
