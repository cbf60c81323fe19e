// What the page shows around the picture. It sets the body's data, and style.css does the rest.

/** @import { Status } from "./messages.js" */
import { element } from "./elements.js";

/** @typedef {"poster" | "waiting" | "playing" | "over" | "stopped"} Phase */

/** In milliseconds. */
const [NOTICE_LASTS, NOTICE_PER_LETTER, TOOLS_STAY] = [3000, 50, 3500];

const { dataset } = document.body;
const notice = element("notice", HTMLElement);
let [noticeTimer, toolsTimer] = [0, 0];

/** @returns {Phase} */
export function phase() {
  return /** @type {Phase} */ (dataset.phase);
}

/** @param {Phase} next */
export function enter(next) {
  if (dataset.phase === next) return;
  dataset.phase = next;
  element("curtain", HTMLElement).inert = next === "playing";
  const focus = {
    poster: "play",
    waiting: "",
    playing: "screen",
    over: "play",
    stopped: "onwards",
  };
  document.getElementById(focus[next])?.focus();
}

/** @param {string} text Why there is no film. */
export function stop(text) {
  element("message", HTMLElement).textContent = text;
  enter("stopped");
}

/**
 * @param {number} share
 * @param {string} words
 */
export function showProgress(share, words) {
  element("progress", HTMLProgressElement).value = share;
  element("doing", HTMLElement).textContent = words;
  flag("busy", share < 1);
}

/** @param {Status} status */
export function showStatus({ bookmark, shows_pointer, has_house, offers_to_keep }) {
  flag("street", "street" in bookmark);
  flag("pointer", shows_pointer);
  flag("house", has_house);
  flag("offer", offers_to_keep);
}

/**
 * @param {"busy" | "street" | "pointer" | "house" | "offer" | "clean" | "film" | "tools"} name
 * @param {boolean} isOn
 */
export function flag(name, isOn) {
  document.body.toggleAttribute(`data-${name}`, isOn);
}

/** @param {string} text */
export function notify(text) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  const lasts = NOTICE_LASTS + NOTICE_PER_LETTER * text.length;
  noticeTimer = setTimeout(() => notice.replaceChildren(), lasts);
}

export function showToolsForAWhile() {
  flag("tools", true);
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => flag("tools", false), TOOLS_STAY);
}
