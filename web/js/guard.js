// A plain script inside the page itself: if the main script never starts, nothing else could say so.
{
  const PATIENCE_MS = 20_000;

  /**
   * @param {string} id the element that gets the text
   * @param {string | undefined} text
   */
  const offerRetry = (id, text) => {
    const [cover, retry, words] = ["cover", "retry", id].map((each) => document.getElementById(each));
    if (window.skykitPage || !cover || !retry || !words) return;
    if (id === "cause") cover.dataset.state = "failed";
    if (text) words.textContent = text;
    retry.hidden = false;
    retry.onclick = () => {
      history.replaceState(null, "", window.skykitAddress ?? location.href);
      location.reload();
    };
  };

  addEventListener(
    "error",
    (/** @type {Event} */ event) => {
      const { target } = event;
      if (target instanceof HTMLScriptElement) {
        offerRetry("cause", "Part of the game did not download. Check your connection, and then retry.");
        offerRetry("trace", `${target.getAttribute("src")} could not be fetched`);
        document.getElementById("details")?.removeAttribute("hidden");
      } else if (event instanceof ErrorEvent) {
        offerRetry("cause", undefined);
      }
    },
    true,
  );
  setTimeout(() => offerRetry("stage", "This is taking longer than it should"), PATIENCE_MS);
}
