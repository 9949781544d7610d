// The script inside the player's page. It gathers the runtime and the project, and then starts player.js.
// In the editor's frame they come in a message. An exported game fetches them from its own site.
{
  const settings = document.getElementById("site")?.textContent;

  /** @param {Boot} boot */
  const start = (boot) => {
    window.skykitBoot = boot;
    const script = boot.files.get(document.documentElement.dataset.script ?? "") ?? "";
    return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  };

  /** @param {string} path */
  const download = async (path) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path} could not be fetched`);
    return /** @type {[string, Blob]} */ ([path, await response.blob()]);
  };

  if (settings) {
    const { site, paths } = JSON.parse(settings);
    Promise.all(paths.map(download))
      .then((files) => start({ site, files: new Map(files) }))
      .catch(reportError);
  } else {
    // No content policy stops these from reaching another host.
    for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);
    // Anyone can frame this page with no sandbox. It would then have the site's origin, and must run nothing.
    addEventListener("message", ({ source, data }) => {
      if (window.origin === "null" && source === parent && !window.skykitBoot) start(data);
    });
  }
}
