// miniquad's own glue, and what it lacks for a worker, for float textures and for a long run.

/** @import { Program } from "./messages.js" */
import { miniquad } from "./miniquad.js";

/**
 * @param {OffscreenCanvas | undefined} canvas A simulation has none.
 * @returns {{ imports: WebAssembly.ModuleImports, connect: (program: Program) => void }}
 */
export function glue(canvas) {
  // miniquad asks for a context later, and is handed this one.
  const gl = canvas?.getContext("webgl2", {
    alpha: false,
    depth: false,
    antialias: false,
    powerPreference: "high-performance",
  });
  if (canvas && !gl?.getExtension("EXT_color_buffer_float")) {
    throw new Error("the browser would not start WebGL2");
  }
  const element = Object.assign(canvas ?? {}, { focus() {} });
  const { imports, GL, connect } = miniquad({ querySelector: () => element });
  /** @type {WebAssembly.Memory} */
  let memory;

  // miniquad never uses a number twice, so its tables would grow for as long as a loop runs. Only an
  // array's uniforms must have numbers in a row.
  GL.counter = Infinity;
  GL.getNewId = (table) => {
    const free = table === GL.uniforms ? -1 : table.indexOf(null, 1);
    return free > 0 ? free : Math.max(table.length, 1);
  };

  /** @type {typeof imports} */
  const mended = {
    setup_canvas_size() {},
    run_animation_loop() {},
    glDepthMask: (on) => gl?.depthMask(on !== 0),
    glTexImage2D(target, level, internal, width, height, border, format, type, pixels) {
      const View = type === gl?.FLOAT ? Float32Array : Uint8Array;
      const texels = pixels ? new View(memory.buffer, pixels) : null;
      gl?.texImage2D(target, level, internal, width, height, border, format, type, texels);
    },
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels) {
      const texels = new Uint8Array(memory.buffer, pixels);
      gl?.texSubImage2D(target, level, x, y, width, height, format, type, texels);
    },
  };
  return {
    imports: { ...imports, ...mended },
    connect(program) {
      memory = program.memory;
      connect(program);
    },
  };
}
