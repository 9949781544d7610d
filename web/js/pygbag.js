// pygbag's page: the same services as the canvas page, and a cover for what pygbag's loader does not report.

import { isLost } from "./page/audio.js";
import { element } from "./page/dom.js";
import { inGesture, onGesture } from "./page/gesture.js";
import { showProgress } from "./page/loading.js";
import { Page } from "./page.js";

const ESSENTIAL = /\/main\.(js|wasm|data)$|\.(whl|apk)$/;

const page = new Page(window.skykitAddress);
const loading = () => element("cover").dataset.state === "loading";
showProgress("Loading");

// The runtime must never see a fragment, even one that arrives while it loads.
addEventListener("hashchange", () => history.replaceState(null, "", location.pathname));

// The loader turns every uncaught error into an alert.
window.alert = (message) => page.fail(message);

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement && loading()) page.fail(`${target.src} could not be fetched`);
  },
  true,
);

new PerformanceObserver((list) => {
  for (const { name, responseStatus } of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
    if (!loading()) return;
    if (responseStatus >= 400 && ESSENTIAL.test(name.split("?")[0])) {
      page.fail(`${name} could not be fetched: the server answered ${responseStatus}`);
    } else {
      showProgress(`Loaded ${name.split("?")[0].split("/").pop()}`);
    }
  }
}).observe({ type: "resource" });

// SDL resumes its audio on the first press only, and a phone call can suspend it again or end it for good.
const audio = () => window.Module?.SDL2?.audioContext;
const resume = () =>
  audio()
    ?.resume()
    .catch(() => {});
onGesture(() => {
  const context = audio();
  if (!context || !isLost(context)) return void resume();
  // A late call for more sound would reach the device that the host is about to close.
  const node = window.Module?.SDL2?.audio?.scriptProcessorNode;
  if (node) node.onaudioprocess = null;
  page.soundIsLost = true;
  // By the frame after the next, the host has opened another.
  requestAnimationFrame(() => requestAnimationFrame(() => inGesture(resume)));
});
