// Links to the clipboard, and files to the downloads.

/** @import { Bytes, Pairs } from "./messages.js" */
import { element } from "./elements.js";
import { addressOf } from "./launch.js";
import { notify } from "./view.js";

/** In milliseconds. A download has begun long before. */
const FILE_IS_HELD = 60_000;

/**
 * @param {Pairs} link
 * @param {string} done What to say once it is copied.
 */
export async function copyLink(link, done) {
  const address = addressOf(link);
  try {
    await navigator.clipboard.writeText(address);
    notify(done);
  } catch {
    const field = element("address", HTMLInputElement);
    field.value = address;
    element("copy-by-hand", HTMLDialogElement).showModal();
    field.select();
  }
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function save(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_IS_HELD);
}

/**
 * @param {{ name: string, width: number, height: number }} photo
 * @param {Bytes} rgba
 */
export async function savePhoto({ name, width, height }, rgba) {
  const canvas = new OffscreenCanvas(width, height);
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), width, height);
  canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
  save(name, await canvas.convertToBlob());
}
