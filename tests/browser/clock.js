// Puts animation frames under a test's control, so that a busy machine plays the same game as an idle one.
{
  let waiting = [];
  let now = 0;
  window.skykitParameters = { resolution: "full" }; // a test's long steps are not a slow device's
  const onNextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.testClock = {
    ready: () => waiting.length > 0,
    step(frames, ms) {
      for (let frame = 0; frame < frames; frame++) {
        now += ms;
        for (const callback of waiting.splice(0)) callback(now);
      }
    },
    // One step in the browser's own next frame after an event, which is when a player's game would take it.
    stepAfter: (type) =>
      new Promise((done) => {
        const step = () => done(window.testClock.step(1, 1000 / 60));
        addEventListener(type, () => onNextFrame(step), { once: true, capture: true });
      }),
    filesRead: 0,
  };
  // Reading a file takes real time, so a test has to know when the page has it.
  window.FileReader = class extends FileReader {
    constructor() {
      super();
      this.addEventListener("loadend", () => window.testClock.filesRead++);
    }
  };
}
