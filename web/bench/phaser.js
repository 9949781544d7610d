// Phaser: the blitter that its docs advise for many unturned frames.

import * as Phaser from "phaser";
import { place } from "./field.js";

/** @type {Contender} */
export async function start(canvas, field, webgl) {
  const { width, height, side } = field;

  class Bench extends Phaser.Scene {
    /** @type {Phaser.GameObjects.Bob[]} */
    bobs = [];

    create() {
      const texture = this.textures.addImage("atlas", field.atlas);
      for (const [frame, x] of field.frames.entries()) texture?.add(frame, 0, x, 0, side, side);
      const blitter = this.add.blitter(0, 0, "atlas");
      this.bobs = field.dots.map(([frame]) => blitter.create(0, 0, frame));
    }

    update() {
      place(field, this.bobs);
      window.probe.frameDone();
    }
  }

  new Phaser.Game({
    ...{ canvas, width, height },
    type: webgl ? Phaser.WEBGL : Phaser.CANVAS,
    backgroundColor: field.colour,
    render: { antialiasGL: false },
    audio: { noAudio: true },
    banner: false,
    scene: Bench,
  });
}
