// What the page and the program tell each other. `src/web/messages.rs` explains each message.

export type Pairs = [name: string, value: string][];
export type Place = [x: number, y: number];
export type Bytes = Uint8Array<ArrayBuffer>;
export type Bookmark = { film: object } | { street: object };

export interface Launch {
  link: Pairs;
  chance: number;
  recent: string[];
  utc_offset_seconds: number;
  bookmark: Bookmark | null;
}

export interface HouseRecord {
  id: string;
  number: number;
  saved_at: number;
  visitor: boolean;
  starred: boolean;
  removed: boolean;
}

export interface Status {
  bookmark: Bookmark;
  shows_pointer: boolean;
  has_house: boolean;
  offers_to_keep: boolean;
}

export type FromPage =
  | ({ kind: "start" | "simulate" } & Launch)
  | { kind: "play" | "sound-on" | "keep-house" | "link-house" | "download-house" }
  | { kind: "visibility"; is_hidden: boolean }
  | { kind: "key"; key: string; repeat: boolean }
  | { kind: "button-down"; at: Place; is_main: boolean }
  | { kind: "button-up" | "point"; at: Place }
  | { kind: "wheel"; notches: number }
  | { kind: "pinch"; spread: number }
  | { kind: "heard"; speaker: number; seconds: number; unix_seconds: number }
  | { kind: "register"; records: HouseRecord[] }
  | { kind: "file"; id: string }
  | { kind: "dropped"; name: string };

export type ToPage =
  | { kind: "refused" | "crashed" | "notice"; text: string }
  | { kind: "opened"; waits_for_play: boolean; volume: number; is_clean: boolean }
  | { kind: "progress"; share: number }
  | { kind: "film"; link: Pairs; seed: string; has_plan: boolean }
  | ({ kind: "status" } & Status)
  | { kind: "simulated" | "over" | "sound" }
  | { kind: "new-speaker"; speaker: number }
  | { kind: "store" | "amend"; record: HouseRecord }
  | { kind: "fetch"; id: string }
  | { kind: "house-link"; link: Pairs }
  | { kind: "download"; name: string }
  | { kind: "photo"; name: string; width: number; height: number }
  // This one is the worker's own: the browser has taken the graphics away.
  | { kind: "lost" };

export type Send = (message: FromPage, cargo?: Bytes) => void;
export type Receive = (message: ToPage, cargo: Bytes) => void;

export type ToWorker =
  | { module: WebAssembly.Module; canvas?: OffscreenCanvas }
  | { size: Place }
  | { message: FromPage; cargo: Bytes };

/** What the module exports. Its pointers are places in `memory`. */
export interface Program {
  memory: WebAssembly.Memory;
  hausgeist_inbox(length: number): number;
  hausgeist_receive(textLength: number): void;
  hausgeist_frame(width: number, height: number): void;
  hausgeist_keep_time(): void;
  hausgeist_new_synth(): void;
  hausgeist_obey(): void;
  hausgeist_position(): number;
  hausgeist_render(count: number): number;
}
