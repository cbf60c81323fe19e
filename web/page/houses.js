/** @import { Bytes, HouseRecord, Send } from "./messages.js" */

const DATABASE = "hausgeist";
/** A record is all that the street needs to line a house up. Its file is read when it is near. */
const [RECORDS, FILES] = ["records", "files"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(RECORDS, { keyPath: "id" });
    request.result.createObjectStore(FILES);
  };
  return answer(request);
}

/** The houses in IndexedDB. Each change is one transaction, so tabs cannot undo each other's. */
export class Houses {
  #database = open();
  #otherTabs = new BroadcastChannel(DATABASE);
  #hasComplained = false;
  #send;
  #notify;

  /**
   * @param {Send} send
   * @param {(text: string) => void} notify
   */
  constructor(send, notify) {
    this.#send = send;
    this.#notify = notify;
    this.#database.catch(() => this.#complain());
    this.#otherTabs.onmessage = () => this.sendRegister();
  }

  async sendRegister() {
    const records = await this.#transact("readonly", (records) => answer(records.getAll()));
    this.#send({ kind: "register", records: records ?? [] });
  }

  /** @param {string} id */
  async sendFile(id) {
    const file = await this.#transact("readonly", (_, files) => answer(files.get(id)));
    this.#send({ kind: "file", id }, file);
  }

  /**
   * A house that has been here before keeps its number, its star and its file.
   * @param {HouseRecord} record
   * @param {Bytes} file
   */
  store(record, file) {
    return this.#change(async (records, files) => {
      /** @type {HouseRecord[]} */
      const all = await answer(records.getAll());
      const known = all.find(({ id }) => id === record.id);
      if (known?.number) {
        records.put({ ...known, removed: false });
        return;
      }
      const number = all.reduce((free, other) => Math.max(free, other.number + 1), record.number);
      records.put({ ...record, number, starred: known?.starred ?? false });
      files.put(file, record.id);
    });
  }

  /** @param {HouseRecord} record */
  amend(record) {
    return this.#change(async (records) => void records.put(record));
  }

  bringBackRemoved() {
    return this.#change(async (records) => {
      /** @type {HouseRecord[]} */
      const all = await answer(records.getAll());
      const removed = all.filter((record) => record.removed);
      for (const record of removed) records.put({ ...record, removed: false });
      this.#notify(`Houses brought back: ${removed.length}.`);
    });
  }

  /** @param {(records: IDBObjectStore, files: IDBObjectStore) => Promise<void>} work */
  async #change(work) {
    await this.#transact("readwrite", work);
    this.#otherTabs.postMessage(null);
    await this.sendRegister();
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(records: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
   * @returns {Promise<T | undefined>} Nothing if the storage is refused or full.
   */
  async #transact(mode, work) {
    try {
      const transaction = (await this.#database).transaction([RECORDS, FILES], mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      const result = work(transaction.objectStore(RECORDS), transaction.objectStore(FILES));
      // A record must never be left without its file.
      result.catch(() => transaction.error ?? transaction.abort());
      return (await Promise.all([result, committed]))[0];
    } catch {
      this.#complain();
      return undefined;
    }
  }

  #complain() {
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    this.#notify(
      "This browser's storage is refused or full, so new houses last only while the page is open. " +
        "You can still download one, or copy its link.",
    );
  }
}
