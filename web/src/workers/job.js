// A worker that runs one task at a time. It reads no message while it works, so an abort ends it.

import { run_task } from "../wasm/host.js";

/** @param {Promise<unknown>} loaded */
export function runTasks(loaded) {
  Object.assign(globalThis, { parlorHost: { progress: (/** @type {string} */ report) => postMessage({ report }) } });
  return (/** @type {MessageEvent<string>} */ { data: task }) =>
    loaded.then(() => postMessage({ report: run_task(task), done: true })).catch(reportError);
}
