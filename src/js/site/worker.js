// Runs the engine for worker-fetch.js, which sends one request at a time.
import { createEngine } from '../package/index.js';

/** @type {import('../package/index.js').Engine | undefined} */
let engine;

addEventListener('message', async ({ data: { url, method, body } }) => {
  try {
    engine ??= await createEngine();
    const response = await engine.fetch(url, { method, body });
    const { status, headers } = response;
    postMessage({ status, headers: [...headers], text: await response.text() });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
