// The thread that plays and draws. However long a step takes here, the page goes on answering.

/** @import { Bytes, Place, Program, ToPage, ToWorker } from "./messages.js" */
import { fillInbox, instantiate } from "./instance.js";
import { glue } from "./webgl.js";

/** Slow graphics put frames off. The film is stepped this often even so, for its events' sounds. */
const TICK_MILLISECONDS = 8;

/** @type {Program | undefined} It is dropped at the first fault, from which it cannot go on. */
let program;
/** @type {OffscreenCanvas | undefined} */
let canvas;
/** @type {Place} */
let size = [1, 1];

/**
 * @param {ToPage} message
 * @param {Bytes} [cargo]
 */
function tell(message, cargo = new Uint8Array()) {
  self.postMessage({ message, cargo }, { transfer: [cargo.buffer] });
}

/** @param {WebAssembly.Module} module */
function open(module) {
  const graphics = glue(canvas);
  /** @type {(at: number, length: number) => Bytes} */
  const copy = (at, length) => new Uint8Array(opened.memory.buffer, at, length).slice();
  /** @type {(text: number, textLength: number, cargo: number, cargoLength: number) => void} */
  const post = (text, textLength, cargo, cargoLength) => {
    const message = JSON.parse(new TextDecoder().decode(copy(text, textLength)));
    // With the graphics gone, every target is refused, and that is no fault of the program's.
    tell(isLost() ? { kind: "lost" } : message, copy(cargo, cargoLength));
  };
  const page = { post, milliseconds: () => performance.now() };
  const opened = instantiate(module, { env: graphics.imports, page });
  graphics.connect(opened);
  program = opened;
  canvas?.addEventListener("webglcontextlost", stop);
  if (!canvas) return;
  requestAnimationFrame(frame);
  setInterval(() => guarded(() => program?.hausgeist_keep_time()), TICK_MILLISECONDS);
}

function frame() {
  if (!program || !canvas) return;
  requestAnimationFrame(frame);
  const [width, height] = size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  guarded(() => program?.hausgeist_frame(width, height));
}

/** @returns {boolean} */
function isLost() {
  return canvas?.getContext("webgl2")?.isContextLost() ?? false;
}

/** @param {unknown} cause */
function stop(cause) {
  program = undefined;
  tell(isLost() ? { kind: "lost" } : { kind: "crashed", text: String(cause) });
}

/** @param {() => void} work */
function guarded(work) {
  try {
    work();
  } catch (cause) {
    stop(cause);
  }
}

/** @param {ToWorker} order */
function obey(order) {
  if ("module" in order) {
    canvas = order.canvas;
    open(order.module);
  } else if ("size" in order) {
    size = order.size;
  } else if (program) {
    const text = new TextEncoder().encode(JSON.stringify(order.message));
    fillInbox(program, text, order.cargo);
    program.hausgeist_receive(text.length);
  }
}

self.onmessage = ({ data }) => guarded(() => obey(data));
