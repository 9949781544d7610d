// The bouncing sprites of game/tools/bench/crowds.py, on other engines: ?contender=pixi-canvas

const [WIDTH, HEIGHT, SIDE, COUNT] = [640, 480, 16, 2000];
const MOST_TICKS = 4; // in a frame, as in Skykit

const parameters = new URLSearchParams(location.search);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
let played = 0;

function ticksDue() {
  const due = window.probe.tick - played;
  played += due;
  return Math.min(due, MOST_TICKS);
}

/** @param {string} address */
async function bytes(address) {
  return new Uint8Array(await (await fetch(address)).arrayBuffer());
}

/** pygbag's build of pygame-ce, on a Pyodide with the same Python. */
async function startPygame() {
  const folder = new URL("rig/", import.meta.url).href;
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: folder });
  python._api._skip_unwind_fatal_error = true;
  python.canvas.setCanvas2D(canvas);
  Object.assign(window, { Module: python._module });
  python.unpackArchive(await bytes("rig/pygame.whl"), "zip", { extractDir: "/env" });
  python._module.mergeLibSymbols({ emscripten_compute_dom_pk_code: () => 0 }, "rig");
  await python._api.loadDynlib("/env/pygame/base.cpython-312-wasm32-emscripten.so", true);
  python.FS.writeFile("balls.png", await bytes("balls.png"));
  python.FS.writeFile("/env/crowd.py", await bytes("crowd.py"));
  python.runPython("import sys; sys.path.append('/env')");
  const game = python.pyimport("crowd").Game();
  requestAnimationFrame(function frame() {
    game.frame(ticksDue());
    window.probe.frameDone();
    requestAnimationFrame(frame);
  });
}

/** @param {boolean} webgl */
async function startPixi(webgl) {
  const { Application, Particle, ParticleContainer, Rectangle, Sprite, Texture } = await import("pixi.js");
  const app = new Application();
  await app.init({
    ...{ canvas, width: WIDTH, height: HEIGHT, background: 0x1d1640, antialias: false },
    preference: [webgl ? "webgl" : "canvas"],
  });
  app.stage.eventMode = "none";
  const { source } = Texture.from(await createImageBitmap(await (await fetch("balls.png")).blob()));
  const frames = [0, 1, 2, 3].map(
    (frame) => new Texture({ source, frame: new Rectangle(frame * SIDE, 0, SIDE, SIDE) }),
  );
  // Under WebGL, PixiJS's guide advises a particle container for thousands of sprites.
  const crowd = webgl ? app.stage.addChild(new ParticleContainer()) : undefined;

  /** @param {number} number */
  function ball(number) {
    const texture = frames[number % 4];
    const shown = crowd ? crowd.addParticle(new Particle(texture)) : app.stage.addChild(new Sprite(texture));
    const [x, y] = [(number * 37) % 624, (number * 91) % 464];
    return { shown, x, y, vx: (number % 7) * 0.5 - 1.75, vy: (number % 5) * 0.75 - 1.25 };
  }

  const balls = Array.from({ length: COUNT }, (_, number) => ball(number));
  app.ticker.add(() => {
    for (let due = ticksDue(); due > 0; due--) {
      for (const each of balls) {
        each.x += each.vx;
        each.y += each.vy;
        if (each.x < 0 || each.x > WIDTH - SIDE) each.vx = -each.vx;
        if (each.y < 0 || each.y > HEIGHT - SIDE) each.vy = -each.vy;
      }
    }
    for (const { shown, x, y } of balls) {
      shown.x = Math.round(x);
      shown.y = Math.round(y);
    }
    window.probe.frameDone();
  });
}

const contender = parameters.get("contender");
await (contender === "pygame" ? startPygame() : startPixi(contender === "pixi-webgl"));
