/** @import { Program } from "./messages.js" */

/**
 * Each thread gives the module only the imports that it has a use for.
 * @param {WebAssembly.Module} module
 * @param {Record<string, WebAssembly.ModuleImports>} given
 * @returns {Program}
 */
export function instantiate(module, given) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new Error(`${name} cannot be called on this thread`);
    };
    (imports[group] ??= {})[name] = given[group]?.[name] ?? refuse;
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  return /** @type {Program} */ (/** @type {unknown} */ (exports));
}

/**
 * @param {Program} program
 * @param {Uint8Array[]} parts They are laid end to end.
 */
export function fillInbox(program, ...parts) {
  let at = program.hausgeist_inbox(parts.reduce((sum, part) => sum + part.length, 0));
  for (const part of parts) {
    new Uint8Array(program.memory.buffer).set(part, at);
    at += part.length;
  }
}
