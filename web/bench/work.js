// What every contender draws: one of Skyslice's scenes, as ready-made images and the way that they move.

import { Painter } from "../js/canvas/painter.js";
import { bitmapOf, drawSprite } from "../js/canvas/sprite.js";

/** @param {string} address */
export async function loadWork(address) {
  /** @type {WorkData} */
  const data = await (await fetch(address)).json();
  const { images } = new Painter(document.createElement("canvas"));
  const art = Object.entries(data.art);
  await Promise.all(art.map(([name, svg]) => images.addFile(`${name}.svg`, [name], new Blob([svg]))));
  const bitmaps = data.images.map(({ width, height, drawing }, number) => {
    const name = `work-${number}`;
    images.compose({ name, width, height, drawing });
    const sprite = images.sprite({ image: name, x: 0, y: 0, width, height, anchor_x: 0, anchor_y: 0 }, 1);
    return bitmapOf(width, height, (context) => drawSprite(context, sprite, 0, 0));
  });
  return new Work(data, bitmaps);
}

export class Work {
  /**
   * @param {WorkData} data
   * @param {ImageBitmap[]} images
   */
  constructor(data, images) {
    this.data = data;
    this.images = images;
  }

  /** Every image side by side, for an engine's batch of one texture. */
  atlas() {
    const pitch = Math.max(...this.images.map(({ width }) => width)) + 2;
    const canvas = document.createElement("canvas");
    canvas.width = pitch * this.images.length;
    canvas.height = Math.max(...this.images.map(({ height }) => height));
    const frames = this.images.map((image, number) => {
      canvas.getContext("2d")?.drawImage(image, number * pitch, 0);
      return { x: number * pitch, width: image.width, height: image.height };
    });
    return { canvas, frames };
  }

  /**
   * Put an engine's objects, one for each thing, on whole pixels, and hide those out of view.
   * @param {{x: number, y: number, visible?: boolean}[]} objects
   */
  place(objects) {
    const { things, field, width, height } = this.data;
    const { tick } = window.probe;
    const [cameraX, cameraY] = field?.cameras[tick % field.cameras.length] ?? [0, 0];
    for (let number = 0; number < things.length; number++) {
      const thing = things[number];
      let { x, y } = thing;
      if (field) {
        x = field.centre[0] + thing.speed * wrap(x - cameraX, field.period[0]);
        y = field.centre[1] + thing.speed * wrap(y - cameraY, field.period[1]);
      } else if (thing.period) {
        x = width / 2 + wrap(x - thing.speed * tick - width / 2, thing.period);
      }
      const object = objects[number];
      object.x = Math.round(x);
      object.y = Math.round(y);
      object.visible = x < width && x + thing.width > 0 && y < height && y + thing.height > 0;
    }
  }
}

/**
 * @param {number} value
 * @param {number} period
 */
function wrap(value, period) {
  return value - period * Math.floor(value / period + 0.5);
}
