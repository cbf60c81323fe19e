// Checks the browser, and wires the page's buttons to the theatre.

import { download } from "./download.js";
import { element, onClick } from "./elements.js";
import { passOnFiles, passOnKeys, passOnPointers } from "./input.js";
import { DOWNLOAD_SHARE, Theatre } from "./theatre.js";
import * as view from "./view.js";

/** @returns {boolean} */
function canDraw() {
  const gl = self.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext("webgl2");
  return Boolean(gl?.getExtension("EXT_color_buffer_float"));
}

/** @param {Theatre} theatre */
function wire(theatre) {
  const send = theatre.send.bind(theatre);
  passOnKeys(send);
  passOnPointers(element("screen", HTMLElement), send);
  passOnFiles(theatre.deliver.bind(theatre));

  onClick("play", () => theatre.play());
  onClick("link-film", () => theatre.copyFilmLink());
  onClick("link-house", () => send({ kind: "link-house" }));
  onClick("keep", () => send({ kind: "keep-house" }));
  onClick("download", () => send({ kind: "download-house" }));
  onClick("bring-back", () => theatre.houses.bringBackRemoved());
  onClick("open-file", () => element("chooser", HTMLElement).click());

  // A run that began by itself gets its sound at the first chance.
  for (const gesture of ["click", "keydown"]) {
    addEventListener(gesture, () => view.phase() === "playing" && theatre.wakeSound());
  }
  document.addEventListener("visibilitychange", () => theatre.showVisibility());
}

function wireTools() {
  const menu = element("menu", HTMLDialogElement);
  onClick("more", () => menu.showModal());
  // It closes first, so that what was chosen may take the focus.
  menu.addEventListener("click", () => menu.close(), { capture: true });
  element("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  onClick("full-screen", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen({ navigationUI: "hide" }),
  );
  // After a click, Space and Enter are the film's again. A keyboard's user keeps their place.
  element("tools", HTMLElement).addEventListener("click", ({ detail }) => {
    view.showToolsForAWhile();
    const isOnAButton = document.activeElement?.matches("#tools button");
    if (detail > 0 && isOnAButton) element("screen", HTMLElement).focus();
  });
}

async function main() {
  addEventListener("hashchange", () => location.reload());
  if (!canDraw()) {
    element("ways", HTMLElement).hidden = true;
    view.stop(
      "Hausgeist needs WebGL2, and this browser does not offer it. " +
        "Turn on its graphics acceleration, or try a recent Chrome, Firefox or Safari.",
    );
    return;
  }
  const module = download(element("program", HTMLLinkElement), (share) => {
    view.showProgress(DOWNLOAD_SHARE * share, "Loading");
  }).catch((/** @type {Error} */ { message }) => {
    throw new Error(`The demo could not be loaded: ${message}.`);
  });
  const theatre = new Theatre(module, element("screen", HTMLElement));
  const hausgeist = { report: () => theatre.report(), simulate: theatre.simulate.bind(theatre) };
  Object.assign(self, { hausgeist });
  wire(theatre);
  wireTools();
  await theatre.open();
}

main().catch((/** @type {Error} */ { message }) => view.stop(message));
