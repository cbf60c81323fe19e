// The synth on the audio thread: a second instance of the module, which is sent its commands.

import { fillInbox, instantiate } from "./instance.js";

/** Seconds between the reports that steer the picture. */
const REPORT_INTERVAL = 0.05;

class Synth extends AudioWorkletProcessor {
  #program;
  #speaker = 0;
  #reportDue = 0;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions }) {
    super();
    this.#program = instantiate(processorOptions.module, {});
    // The first one reads the instruments, which is better done before the film starts.
    this.#program.hausgeist_new_synth();
    this.port.onmessage = ({ data }) => this.#obey(data);
    this.port.postMessage(null);
  }

  /** @param {number | Uint8Array} order A new speaker's number, or a command. */
  #obey(order) {
    if (typeof order === "number") {
      this.#speaker = order;
      this.#program.hausgeist_new_synth();
    } else {
      fillInbox(this.#program, order);
      this.#program.hausgeist_obey();
    }
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[left, right]]) {
    const [program, count] = [this.#program, left.length];
    const seconds = program.hausgeist_position();
    if (currentTime >= this.#reportDue && !Number.isNaN(seconds)) {
      this.#reportDue = currentTime + REPORT_INTERVAL;
      this.port.postMessage({ speaker: this.#speaker, seconds, contextTime: currentTime });
    }
    const at = program.hausgeist_render(count);
    const samples = new Float32Array(program.memory.buffer, at, 2 * count);
    left.set(samples.subarray(0, count));
    right.set(samples.subarray(count));
    return true;
  }
}

registerProcessor("synth", Synth);
