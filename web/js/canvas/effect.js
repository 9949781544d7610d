// One sound effect in Web Audio, with the same volume, pitch and pan as skykit/hosts/sdl/voice.py gives it.

const GLIDE = 0.008; // s, the time constant of a change, which would click if it were sudden

/** @typedef {{id: number, volume: number, pitch: number, pan: number, paused?: boolean}} Mix */
/** @typedef {Mix & {name: string, loop: boolean}} PlaySound */

/** @param {Mix} mix */
function sidesOf({ volume, pan, paused }) {
  const level = paused ? 0 : Math.min(Math.max(volume, 0), 1);
  return [level * Math.min(1, 1 - pan), level * Math.min(1, 1 + pan)];
}

export class Effect {
  isOver = false;
  /** @type {Mix} */
  #mix;
  /** @type {{source: AudioBufferSourceNode, sides: GainNode[], fader: GainNode} | undefined} */
  #nodes;

  /** @param {PlaySound} request */
  constructor(request) {
    this.request = request;
    this.#mix = request;
  }

  get isWaiting() {
    return !this.isOver && !this.#nodes;
  }

  /**
   * Does nothing if it has already started in this context.
   * @param {AudioContext} context
   * @param {AudioBuffer} buffer
   * @param {Site["loops"][string]} place of the sound within the buffer
   */
  start(context, buffer, { start, end }) {
    if (this.isOver || this.#nodes?.source.context === context) return;
    const [{ loop }, { pitch, paused }] = [this.request, this.#mix];
    const playbackRate = paused ? 0 : pitch;
    const source = new AudioBufferSourceNode(context, {
      buffer,
      playbackRate,
      loop,
      loopStart: start,
      loopEnd: end,
    });
    // A StereoPannerNode would make a mono sound quieter in the middle.
    const fader = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    const splitter = source.connect(fader).connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
    const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
    const sides = sidesOf(this.#mix).map((gain) => new GainNode(context, { gain }));
    for (const [at, side] of sides.entries()) splitter.connect(side, at).connect(merger, 0, at);
    merger.connect(context.destination);
    source.onended = () => {
      merger.disconnect();
      this.isOver ||= this.#nodes?.source === source;
    };
    source.start(0, start, start && !loop ? end - start : undefined);
    this.#nodes = { source, sides, fader };
  }

  /** @param {Mix} mix */
  change(mix) {
    this.#mix = mix;
    if (!this.#nodes) return;
    const { source, sides } = this.#nodes;
    const now = source.context.currentTime;
    for (const [at, gain] of sidesOf(mix).entries()) sides[at].gain.setTargetAtTime(gain, now, GLIDE);
    // At a rate of 0 it keeps its place.
    source.playbackRate.cancelScheduledValues(now);
    source.playbackRate.setValueAtTime(mix.paused ? 0 : mix.pitch, mix.paused ? now + 6 * GLIDE : now);
  }

  /** @param {number} seconds that it takes to fade */
  stop(seconds) {
    if (this.isOver) return;
    this.isOver = true;
    if (!this.#nodes) return;
    const { source, fader } = this.#nodes;
    const now = source.context.currentTime;
    const end = now + Math.max(seconds, GLIDE);
    fader.gain.setValueAtTime(1, now).linearRampToValueAtTime(0, end);
    source.stop(end);
  }
}
