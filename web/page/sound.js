/** @import { Bytes, Send } from "./messages.js" */

/** The synth has no other. The browser resamples for a device that differs. */
const SAMPLE_RATE = 48_000;
/** Seconds for an event to be stepped, and for its sound to get from the worker to the synth. */
const ERRAND = 0.04;
/** The picture is never drawn further ahead of the sound than this, or the eye would notice. */
const LONGEST_LEAD = 0.1;

/** The AudioWorklet, as the page holds it. A browser lets it start only on a click or a key. */
export class Sound {
  #context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "balanced" });
  #loudness = new GainNode(this.#context);
  /** @type {MessagePort | undefined} */
  #synth;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#context.onstatechange = () => this.announce();
    void this.#context.suspend();
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {Promise<void>} Once the synth is ready for commands.
   */
  async open(module) {
    await this.#context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module } };
    const node = new AudioWorkletNode(this.#context, "synth", options);
    node.connect(this.#loudness).connect(this.#context.destination);
    await new Promise((resolve, reject) => {
      node.port.onmessage = resolve;
      node.onprocessorerror = reject;
    });
    node.port.onmessage = ({ data }) => this.#passOnTheTime(data);
    this.#synth = node.port;
    this.announce();
  }

  /** Tells the program, if there is sound to be had. */
  announce() {
    if (this.#synth && this.#context.state === "running") this.#send({ kind: "sound-on" });
  }

  /** A phone stops the sound for a call, and only the next touch may bring it back. */
  wake() {
    void this.#context.resume();
  }

  /** @param {number} share */
  set volume(share) {
    this.#loudness.gain.value = share;
  }

  /** @param {number | Bytes} order A new speaker's number, or a command for its synth. */
  order(order) {
    this.#synth?.postMessage(order);
  }

  /** @param {{ speaker: number, seconds: number, contextTime: number }} made */
  #passOnTheTime({ speaker, seconds, contextTime }) {
    const output = this.#context.getOutputTimestamp();
    if (!output.contextTime || !output.performanceTime) return;
    const untilHeard =
      contextTime - output.contextTime + (output.performanceTime - performance.now()) / 1e3;
    const unix_seconds = Date.now() / 1e3 + untilHeard - this.#lead;
    this.#send({ kind: "heard", speaker, seconds, unix_seconds });
  }

  /** The synth works ahead of what is heard, so the film must too, or its events would sound late. */
  get #lead() {
    const { baseLatency, outputLatency = 0 } = this.#context;
    return Math.min(baseLatency + outputLatency + ERRAND, LONGEST_LEAD);
  }
}
