// PixiJS: sprites, or under WebGL the particle container that its guide advises for thousands of them.

import { Application, Particle, ParticleContainer, Rectangle, Sprite, Texture } from "pixi.js";
import { place } from "./field.js";

/** @type {Contender} */
export async function start(canvas, field, webgl) {
  const { width, height, side, colour } = field;
  const app = new Application();
  const preference = /** @type {("webgl" | "canvas")[]} */ ([webgl ? "webgl" : "canvas"]);
  await app.init({ canvas, width, height, preference, background: colour, antialias: false });
  app.stage.eventMode = "none";
  const { source } = Texture.from(await createImageBitmap(field.atlas));
  const textures = field.frames.map((x) => new Texture({ source, frame: new Rectangle(x, 0, side, side) }));
  const particles = webgl ? app.stage.addChild(new ParticleContainer()) : undefined;
  const objects = field.dots.map(([frame]) =>
    particles
      ? particles.addParticle(new Particle(textures[frame]))
      : app.stage.addChild(new Sprite(textures[frame])),
  );
  app.ticker.add(() => {
    place(field, objects);
    window.probe.frameDone();
  });
}
