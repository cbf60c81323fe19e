// `scripts/web` makes miniquad.js from the crate's own js/gl.js, by wrapping it in this function.

export function miniquad(document: object): {
  imports: Record<string, (...values: number[]) => unknown>;
  /** The tables that turn the program's numbers into WebGL's objects. */
  GL: { counter: number; uniforms: unknown[]; getNewId(table: unknown[]): number };
  connect(exports: object): void;
};
