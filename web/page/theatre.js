/** @import { Bookmark, Bytes, FromPage, Pairs, ToPage } from "./messages.js" */
import { Houses } from "./houses.js";
import { launchOf, linkInAddress, remember } from "./launch.js";
import { Projector } from "./projector.js";
import { copyLink, save, savePhoto } from "./sharing.js";
import { Sound } from "./sound.js";
import * as view from "./view.js";

/** Of the progress bar. The rest is the program's staging. */
export const DOWNLOAD_SHARE = 0.3;
/** In milliseconds. A film does not wait longer for its sound, which may still join it. */
const PATIENCE_FOR_SOUND = 2000;
/** A run that fails this often within the time, in milliseconds, is not started again. */
const [MOST_FAILURES, FAILURES_COUNT_FOR] = [3, 120_000];
const REST_AFTER_FAILURE = 1000;

/** Starts runs, answers their messages, and starts one again where it lost its picture. */
export class Theatre {
  houses = new Houses((message, cargo) => this.send(message, cargo), view.notify);
  #module;
  #screen;
  /** @type {Projector | undefined} */
  #projector;
  /** Opening the device can hold the page for a tenth of a second, so that is done before Play. */
  #sound = new Sound((message) => this.send(message));
  /** @type {Promise<unknown> | undefined} */
  #soundIsReady;
  /** @type {{ link: Pairs, has_plan: boolean, options: Bytes } | undefined} */
  #film;
  /** @type {Bookmark | null} */
  #bookmark = null;
  /** @type {Bytes | undefined} */
  #report;
  /** @type {number[]} */
  #failures = [];

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {HTMLElement} screen
   */
  constructor(module, screen) {
    this.#module = module;
    this.#screen = screen;
  }

  /** @param {Bookmark | null} [bookmark] */
  async open(bookmark = null) {
    const launch = { ...launchOf(linkInAddress()), bookmark };
    const module = await this.#module;
    this.#close();
    this.#bookmark = bookmark;
    this.#projector = new Projector(module, this.#screen, (...news) => this.#receive(...news));
    this.send({ kind: "start", ...launch }, this.#film?.options);
    this.showVisibility();
    this.#sound.announce();
    await this.houses.sendRegister();
  }

  /**
   * @param {FromPage} message
   * @param {Bytes} [cargo]
   */
  send(message, cargo) {
    this.#projector?.send(message, cargo);
  }

  /**
   * A file may be dropped before a run has been opened, or after it is over.
   * @param {FromPage} message
   * @param {Bytes} [cargo]
   */
  async deliver(message, cargo) {
    await this.#module;
    if (view.phase() === "over") {
      view.enter("poster");
      await this.open();
    }
    this.send(message, cargo);
  }

  async play() {
    const isOver = view.phase() === "over";
    view.enter("waiting");
    this.wakeSound();
    await (isOver ? this.open() : this.#module);
    const impatience = new Promise((resolve) => setTimeout(resolve, PATIENCE_FOR_SOUND));
    await Promise.race([this.#soundIsReady, impatience]);
    this.send({ kind: "play" });
  }

  /** Only a click or a key may call this. */
  wakeSound() {
    this.#sound.wake();
    this.#soundIsReady ??= this.#module
      .then((module) => this.#sound.open(module))
      .catch(() => {
        view.notify(
          "There is no sound: this browser would not start it. The page must be on https.",
        );
      });
  }

  showVisibility() {
    this.send({ kind: "visibility", is_hidden: document.hidden });
  }

  copyFilmLink() {
    if (!this.#film) return;
    const plan = " A link has no room for your picture, but the house's link holds it.";
    void copyLink(this.#film.link, `This film's link is copied.${this.#film.has_plan ? plan : ""}`);
  }

  /** @returns {object | null} */
  report() {
    return this.#report ? parse(this.#report) : null;
  }

  /**
   * @param {Record<string, unknown>} [options] By their names in a link.
   * @returns {Promise<object | null>}
   */
  async simulate(options = {}) {
    /** @type {Pairs} */
    const link = Object.entries(options).map(([name, value]) => [name, String(value)]);
    const module = await this.#module;
    return new Promise((resolve, reject) => {
      const unseen = new Projector(module, null, (message, cargo) => {
        unseen.close();
        if ("text" in message) reject(new Error(message.text));
        else resolve(parse(cargo));
      });
      unseen.send({ kind: "simulate", ...launchOf(link) });
    });
  }

  /**
   * @param {ToPage} message
   * @param {Bytes} cargo
   * @returns {unknown}
   */
  #receive(message, cargo) {
    switch (message.kind) {
      case "opened":
        this.#sound.volume = message.volume;
        view.flag("clean", message.is_clean);
        if (view.phase() === "playing" && message.waits_for_play) view.enter("poster");
        if (view.phase() === "poster" && !message.waits_for_play) view.enter("waiting");
        return;
      case "progress": {
        const share = DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * message.share;
        const isReady = message.share === 1;
        return view.showProgress(isReady ? 1 : share, isReady ? "Ready" : "Waking the architect");
      }
      case "film":
        this.#film = { ...message, options: cargo };
        view.flag("film", true);
        return remember(message.seed);
      case "status":
        [this.#bookmark, this.#report] = [message.bookmark, cargo];
        view.showStatus(message);
        return view.enter("playing");
      case "over":
        // The last of the music rings out in the worklet.
        this.#projector?.close();
        this.#projector = undefined;
        return view.enter("over");
      case "refused":
        this.#close();
        return view.stop(message.text);
      case "crashed":
        return this.#recover(`The demo stopped: ${message.text}.`);
      case "lost":
        return this.#recover("The browser keeps taking the graphics away from this page.");
      case "notice":
        return view.notify(message.text);
      case "new-speaker":
        return this.#sound.order(message.speaker);
      case "sound":
        return this.#sound.order(cargo);
      case "store":
        return this.houses.store(message.record, cargo);
      case "amend":
        return this.houses.amend(message.record);
      case "fetch":
        return this.houses.sendFile(message.id);
      case "house-link":
        return copyLink(message.link, "This house's link is copied. The whole house is in it.");
      case "download":
        return save(message.name, new Blob([cargo]));
      case "photo":
        return savePhoto(message, cargo);
    }
  }

  /** @param {string} excuse What to say if it is given up. */
  #recover(excuse) {
    this.#close();
    const now = performance.now();
    this.#failures = [...this.#failures.filter((then) => now - then < FAILURES_COUNT_FOR), now];
    if (this.#failures.length >= MOST_FAILURES) {
      view.stop(excuse);
      return;
    }
    setTimeout(async () => {
      await this.open(this.#bookmark);
      if (view.phase() === "waiting") this.send({ kind: "play" });
    }, REST_AFTER_FAILURE);
  }

  #close() {
    this.#projector?.close();
    this.#projector = undefined;
    // A new synth is silent.
    this.#sound.order(0);
  }
}

/**
 * @param {Bytes} json
 * @returns {object | null}
 */
function parse(json) {
  return JSON.parse(new TextDecoder().decode(json));
}
