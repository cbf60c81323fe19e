/** @import { Bytes, FromPage, Receive, ToWorker } from "./messages.js" */

/** A finer screen than this costs more than it shows. */
const MOST_PIXELS_PER_POINT = 2;

/** The program in its worker, as the page holds it. */
export class Projector {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #sizes = new ResizeObserver(([{ target }]) => this.#fit(target));

  /**
   * @param {WebAssembly.Module} module
   * @param {HTMLElement | null} screen Its canvas is replaced. A simulation has none.
   * @param {Receive} receive
   */
  constructor(module, screen, receive) {
    this.#worker.onmessage = ({ data }) => receive(data.message, data.cargo);
    this.#worker.onerror = () => {
      receive({ kind: "crashed", text: "its worker could not be loaded" }, new Uint8Array());
    };
    if (!screen) {
      this.#order({ module });
      return;
    }
    const element = document.createElement("canvas");
    screen.replaceChildren(element);
    const canvas = element.transferControlToOffscreen();
    this.#fit(screen);
    this.#order({ module, canvas }, [canvas]);
    this.#sizes.observe(screen);
  }

  /**
   * @param {FromPage} message
   * @param {Bytes} [cargo]
   */
  send(message, cargo = new Uint8Array()) {
    this.#order({ message, cargo });
  }

  close() {
    this.#sizes.disconnect();
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** @param {Element} screen */
  #fit({ clientWidth, clientHeight }) {
    /** @type {(points: number) => number} */
    const pixels = (points) =>
      Math.max(1, Math.round(points * Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT)));
    this.#order({ size: [pixels(clientWidth), pixels(clientHeight)] });
  }

  /**
   * @param {ToWorker} order
   * @param {Transferable[]} [transfer]
   */
  #order(order, transfer = []) {
    this.#worker.postMessage(order, transfer);
  }
}
