// Fetches the module, and says how far it has got.

/**
 * @param {HTMLLinkElement} link It names the file and gives its size, which a host that compresses
 *   would hide.
 * @param {(share: number) => void} showProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function download(link, showProgress) {
  const response = await fetch(link.href);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      received += chunk.length;
      showProgress(received / Number(link.dataset.bytes));
      output.enqueue(chunk);
    },
  });
  // Not every host knows this type, and the compiler insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}
