// Starting a worker, which its first message makes a game's host or a runner of its jobs.

import address from "../worker-address.js";

export function startWorker() {
  if (new URL(address, location.href).origin === origin) return new Worker(address, { type: "module" });
  // A worker must come from the page's own origin, but it may import from another.
  const source = new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(source), { type: "module" });
}
