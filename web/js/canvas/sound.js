// Effects and music through Web Audio. Whatever goes wrong with them, the game plays on.

import { isLost } from "../page/audio.js";
import { onGesture } from "../page/gesture.js";
import { Effect } from "./effect.js";

const MOST_EFFECTS = 32; // at once, as in skykit/hosts/sdl/sound.py
const LONG = 4; // s, as in skykit/tools/site/sounds.py
const LATE_MS = 250; // a short effect that takes longer to arrive has missed its moment
const FADE = 0.12; // s, the time constant of a change of track or volume
const LEAD = 0.05; // s from now at which music starts, so that its layers all start on one sample

/** @typedef {{name: string, volume: number, layers: [string, number][]}} Music */
/** @typedef {{source: AudioBufferSourceNode, gain: GainNode}} Voice */
/** @typedef {{names: string, voices: (Voice | undefined)[]}} Track the music, and then each of its layers */

/** @param {Music} music */
const namesIn = ({ name, layers }) => [name, ...layers.map(([layer]) => layer)];

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} by path, which changes when a sound is edited */
  #loading = new Map();
  /** @type {Music} */
  #wanted = { name: "", volume: 0, layers: [] };
  /** @type {Track | undefined} */
  #track;
  /** @type {Effect[]} the oldest first */
  #effects = [];
  #site;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
    onGesture(() => this.#wake());
    document.addEventListener("visibilitychange", () => {
      (document.hidden ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
    });
  }

  /** Fetch the short sounds that are not here yet. */
  preload() {
    for (const name of Object.keys(this.#site.sounds)) if (!this.#isLong(name)) this.#load(name);
  }

  /** @param {import("./effect.js").PlaySound} request */
  play(request) {
    const effects = this.#effects.filter((each) => !each.isOver);
    if (effects.length >= MOST_EFFECTS) (effects.find((each) => !each.request.loop) ?? effects[0]).stop(0);
    const effect = new Effect(request);
    this.#effects = [...effects, effect];
    return this.#start(effect);
  }

  /** @param {import("./effect.js").Mix} mix */
  change(mix) {
    for (const effect of this.#effects) if (effect.request.id === mix.id) effect.change(mix);
  }

  /** @param {{id: number, fade_ms: number}} request */
  stop({ id, fade_ms }) {
    for (const effect of this.#effects) if (effect.request.id === id) effect.stop(fade_ms / 1000);
  }

  silence() {
    this.playMusic("", 0);
    for (const effect of this.#effects) effect.stop(0);
  }

  /**
   * @param {string} name
   * @param {number} volume
   * @param {Music["layers"]} layers
   */
  async playMusic(name, volume, layers = []) {
    const before = namesIn(this.#wanted);
    const wanted = { name, volume: Math.max(volume, 0), layers };
    const names = namesIn(wanted);
    this.#wanted = wanted;
    // A decoded track is tens of megabytes, so only one is kept.
    for (const old of before) if (!names.includes(old)) this.#loading.delete(this.#site.sounds[old]);
    const context = this.#context;
    if (!context) return;
    if (this.#track && this.#track.names !== names.join()) {
      for (const voice of this.#track.voices) {
        voice?.gain.gain.setTargetAtTime(0, context.currentTime, FADE);
        voice?.source.stop(context.currentTime + 6 * FADE);
      }
      this.#track = undefined;
    }
    const buffers = volume > 0 ? await Promise.all(names.map((each) => this.#load(each))) : [];
    if (wanted !== this.#wanted || context !== this.#context) return;
    if (buffers[0] && !this.#track) {
      const when = context.currentTime + LEAD;
      const voices = buffers.map((buffer, at) => buffer && this.#loop(context, names[at], buffer, when));
      this.#track = { names: names.join(), voices };
    }
    for (const [at, share] of [1, ...layers.map(([, each]) => each)].entries()) {
      this.#track?.voices[at]?.gain.gain.setTargetAtTime(wanted.volume * share, context.currentTime, FADE);
    }
  }

  /**
   * Start a loop, silent for now.
   * @param {AudioContext} context
   * @param {string} name
   * @param {AudioBuffer} buffer
   * @param {number} when
   */
  #loop(context, name, buffer, when) {
    const { start, end } = this.#spanOf(name, buffer);
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart: start, loopEnd: end });
    const gain = new GainNode(context, { gain: 0 });
    source.connect(gain).connect(context.destination);
    source.start(when, start);
    return { source, gain };
  }

  /**
   * A loop waits until it can sound. Any other effect is dropped, or they would all sound at once later.
   * @param {Effect} effect
   */
  async #start(effect) {
    const [asked, { name, loop }] = [performance.now(), effect.request];
    const buffer = await this.#load(name);
    const context = this.#context;
    const isLate = !this.#isLong(name) && performance.now() - asked > LATE_MS;
    if (buffer && context && (loop || (context.state === "running" && !isLate))) {
      effect.start(context, buffer, this.#spanOf(name, buffer));
    } else if (!loop) effect.stop(0);
  }

  #wake() {
    const isWaiting =
      this.#effects.some((effect) => effect.isWaiting) || (this.#wanted.volume && !this.#track);
    if (this.#context?.state === "running" && !isWaiting) return;
    if (!this.#context || isLost(this.#context)) {
      this.#context?.close().catch(() => {});
      try {
        this.#context = new AudioContext();
      } catch {
        return;
      }
      this.#track = undefined;
      this.#effects = this.#effects.filter((effect) => effect.request.loop);
    }
    this.#context.resume().catch(() => {});
    if (this.#loading.size) this.preload();
    for (const effect of this.#effects) if (effect.request.loop) this.#start(effect);
    this.playMusic(this.#wanted.name, this.#wanted.volume, this.#wanted.layers);
  }

  /**
   * A failed download is tried again later; a file that cannot be decoded is not.
   * @param {string} name
   */
  #load(name) {
    const path = this.#site.sounds[name];
    let loading = this.#loading.get(path);
    if (!loading && Object.hasOwn(this.#site.sounds, name)) {
      loading = fetch(path)
        .then(
          (response) => response.arrayBuffer(),
          (error) => {
            this.#loading.delete(path);
            throw error;
          },
        )
        // An offline context decodes before any gesture has allowed a real one.
        .then((bytes) => new OfflineAudioContext(2, 1, 44100).decodeAudioData(bytes))
        .catch(() => undefined);
      this.#loading.set(path, loading);
    }
    return loading;
  }

  /**
   * Where a sound lies in its file. One that no build has converted is all of it.
   * @param {string} name
   * @param {AudioBuffer} buffer
   */
  #spanOf(name, buffer) {
    return this.#site.loops[name] ?? { start: 0, end: buffer.duration };
  }

  /** @param {string} name */
  #isLong(name) {
    const loop = this.#site.loops[name];
    return loop?.end - loop?.start > LONG;
  }
}
