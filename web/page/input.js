// Keys, the pointer, fingers and dropped files, passed on to the program.

/** @import { Place, Send } from "./messages.js" */
import { element } from "./elements.js";
import { notify, phase, showToolsForAWhile } from "./view.js";

/** All other named keys, such as Tab and F11, are the browser's. */
const NAMED_KEYS = /^(Escape|Enter|Delete|Backspace|F1|Home|End|Page(Up|Down)|Arrow\w+)$/;
const PIXELS_PER_NOTCH = 100;
/** The limit for a plan, which is larger than that for a house. */
const LARGEST_FILE_MIB = 64;

/** @param {Send} send */
export function passOnKeys(send) {
  /** @type {(key: string, repeat?: boolean) => void} */
  const press = (key, repeat = false) => send({ kind: "key", key, repeat });

  addEventListener("keydown", (event) => {
    const key = keyForTheProgram(event);
    if (key === null) return;
    event.preventDefault();
    press(key, event.repeat);
  });
  for (const button of document.querySelectorAll("button")) {
    const { key } = button.dataset;
    if (key) button.addEventListener("click", () => press(key));
  }

  // A phone shows its keyboard only for a field, and may rewrite the whole word at any letter.
  const words = element("words", HTMLInputElement);
  let typed = "";
  element("find", HTMLElement).addEventListener("click", () => {
    words.value = typed = "";
    words.focus();
  });
  words.addEventListener("input", () => {
    Array.from(typed, () => press("Backspace"));
    typed = words.value;
    Array.from(typed, (letter) => press(letter));
  });
  words.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") element("screen", HTMLElement).focus();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {string | null}
 */
function keyForTheProgram({ key, code, target, ctrlKey, metaKey, altKey }) {
  const isElsewhere = phase() !== "playing" || document.querySelector("dialog[open]");
  if (isElsewhere || ctrlKey || metaKey || altKey) return null;
  const isCharacter = [...key].length === 1;
  if (target instanceof HTMLInputElement && (isCharacter || key === "Backspace")) return null;
  const isOnAButton = target instanceof Element && target.closest("button, a");
  if (isOnAButton && (key === "Enter" || key === " ")) return null;
  if (!isCharacter) return NAMED_KEYS.test(key) ? key : null;
  // As on the desktop, a letter of another alphabet goes by its place on a US keyboard.
  const isForeign = /\p{L}/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isForeign && code.startsWith("Key") ? code[3].toLowerCase() : key;
}

/**
 * @param {HTMLElement} screen
 * @param {Send} send
 */
export function passOnPointers(screen, send) {
  /** @type {Map<number, Place>} */
  const down = new Map();
  let isPinching = false;
  /** @type {(event: MouseEvent) => Place} */
  const placeOf = ({ clientX, clientY }) => [
    clientX / screen.clientHeight,
    clientY / screen.clientHeight,
  ];
  const gap = () => {
    const [[ax, ay], [bx, by]] = down.values();
    return Math.hypot(ax - bx, ay - by);
  };

  screen.onpointerdown = (event) => {
    const at = placeOf(event);
    screen.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    isPinching = down.size > 1;
    showToolsForAWhile();
    if (isPinching) return;
    send({ kind: "point", at });
    send({ kind: "button-down", at, is_main: event.button === 0 });
  };
  screen.onpointermove = (event) => {
    const at = placeOf(event);
    showToolsForAWhile();
    if (!isPinching) send({ kind: "point", at });
    if (!down.has(event.pointerId)) return;
    const before = down.size > 1 ? gap() : null;
    down.set(event.pointerId, at);
    if (before !== null) send({ kind: "pinch", spread: gap() - before });
  };
  screen.onpointerup = screen.onpointercancel = (event) => {
    down.delete(event.pointerId);
    if (!isPinching) send({ kind: "button-up", at: placeOf(event) });
    isPinching &&= down.size > 0;
  };
  screen.oncontextmenu = (event) => event.preventDefault();
  /** @param {WheelEvent} event */
  const turn = ({ deltaY }) => send({ kind: "wheel", notches: -deltaY / PIXELS_PER_NOTCH });
  screen.addEventListener("wheel", turn, { passive: true });
}

/** @param {Send} send */
export function passOnFiles(send) {
  /** @param {FileList | null | undefined} files */
  const take = async (files) => {
    for (const file of [...(files ?? [])]) {
      if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
        notify(`${file.name}: it holds more than ${LARGEST_FILE_MIB} MiB, which is the limit.`);
        continue;
      }
      await file.arrayBuffer().then(
        (bytes) => send({ kind: "dropped", name: file.name }, new Uint8Array(bytes)),
        () => notify(`${file.name}: it cannot be read. If it is a folder, drop the files in it.`),
      );
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files);
  });
  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => take(chooser.files).then(() => (chooser.value = "")));
}
