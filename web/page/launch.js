// What a run starts from: the page's address, the browser's randomness, and the latest seeds.

/** @import { Launch, Pairs } from "./messages.js" */

const RECENT_KEY = "hausgeist.recent";
const RECENT_SEEDS = 16;
/** The largest house, 2 MiB, takes a third more as text. */
const LONGEST_LINK = 3_000_000;

/** @returns {Pairs} */
export function linkInAddress() {
  if (location.hash.length > LONGEST_LINK) {
    throw new Error("This link is longer than any house can be, so it was not read.");
  }
  return [...new URLSearchParams(location.hash.slice(1))];
}

/**
 * @param {Pairs} link
 * @returns {string}
 */
export function addressOf(link) {
  const fragment = String(new URLSearchParams(link)).replace(/=(?=&|$)/g, "");
  return new URL(`#${fragment}`, location.href).href;
}

/**
 * @param {Pairs} link
 * @returns {Launch}
 */
export function launchOf(link) {
  const [chance] = crypto.getRandomValues(new Uint32Array(1));
  const utc_offset_seconds = -60 * Math.round(new Date().getTimezoneOffset());
  return { link, chance, recent: recentSeeds(), utc_offset_seconds, bookmark: null };
}

/** @param {string} seed The next films will differ from this one. */
export function remember(seed) {
  const seeds = [...recentSeeds().filter((other) => other !== seed), seed];
  try {
    localStorage.setItem(RECENT_KEY, seeds.slice(-RECENT_SEEDS).join());
  } catch {
    // The houses' store gives the one notice about storage.
  }
}

/** @returns {string[]} */
function recentSeeds() {
  try {
    return localStorage.getItem(RECENT_KEY)?.split(",") ?? [];
  } catch {
    return [];
  }
}
