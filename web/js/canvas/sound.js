// Effects and music through Web Audio. Whatever goes wrong with them, the game plays on.

import { isLost } from "../page/audio.js";
import { onGesture } from "../page/gesture.js";

const LATE_MS = 250; // a short effect that takes longer to arrive has missed its moment
const FADE = 0.12; // s, the time constant of a change of track or volume

/** @typedef {{name: string, source: AudioBufferSourceNode, gain: GainNode}} Track */

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} by path, which changes when a sound is edited */
  #loading = new Map();
  #wanted = { name: "", volume: 0 };
  /** @type {Track | undefined} */
  #track;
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
    for (const name of Object.keys(this.#site.sounds)) if (!this.#loopOf(name)) this.#load(name);
  }

  /**
   * An effect that cannot sound now is dropped, or they would all sound at once later.
   * @param {string} name
   * @param {number} volume
   */
  async play(name, volume) {
    const asked = performance.now();
    const [buffer, loop] = [volume > 0 && (await this.#load(name)), this.#loopOf(name)];
    const context = this.#context;
    if (!buffer || context?.state !== "running" || (!loop && performance.now() - asked > LATE_MS)) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start(0, loop?.start, loop && loop.end - loop.start);
  }

  /**
   * @param {string} name
   * @param {number} volume
   */
  async playMusic(name, volume) {
    // A decoded track is tens of megabytes, so only one is kept.
    if (name !== this.#wanted.name) this.#loading.delete(this.#site.sounds[this.#wanted.name]);
    this.#wanted = { name, volume: Math.max(volume, 0) };
    const context = this.#context;
    if (!context) return;
    if (this.#track && this.#track.name !== name) {
      this.#track.gain.gain.setTargetAtTime(0, context.currentTime, FADE);
      this.#track.source.stop(context.currentTime + 6 * FADE);
      this.#track = undefined;
    }
    const buffer = volume > 0 ? await this.#load(name) : undefined;
    if (name !== this.#wanted.name || context !== this.#context) return;
    if (buffer && !this.#track) {
      const { start, end } = this.#loopOf(name) ?? { start: 0, end: buffer.duration };
      const source = new AudioBufferSourceNode(context, {
        buffer,
        loop: true,
        loopStart: start,
        loopEnd: end,
      });
      const gain = new GainNode(context, { gain: 0 });
      source.connect(gain).connect(context.destination);
      source.start(0, start);
      this.#track = { name, source, gain };
    }
    this.#track?.gain.gain.setTargetAtTime(this.#wanted.volume, context.currentTime, FADE);
  }

  #wake() {
    if (this.#context?.state === "running" && (this.#track || !this.#wanted.volume)) return;
    if (!this.#context || isLost(this.#context)) {
      this.#context?.close().catch(() => {});
      try {
        this.#context = new AudioContext();
      } catch {
        return;
      }
      this.#track = undefined;
    }
    this.#context.resume().catch(() => {});
    if (this.#loading.size) this.preload();
    this.playMusic(this.#wanted.name, this.#wanted.volume);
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
   * Where a long sound lies within its file.
   * @param {string} name
   */
  #loopOf(name) {
    return Object.hasOwn(this.#site.loops, name) ? this.#site.loops[name] : undefined;
  }
}
