// Hands the tasks of all a page's games to disposable workers.

import { startWorker } from "./start.js";

/** Most cancelled tasks end by themselves within this time, which saves starting a new worker. */
const GRACE_MS = 40;
/** An ended worker may keep its core for seconds, so its place stays empty for a while. */
const COOLING_MS = 250;

/** @typedef {{ module: WebAssembly.Module, task: string, report: (report: string) => void }} Job */
/** @typedef {{ worker: Worker, module: WebAssembly.Module, job?: Job, isBusy: boolean, doom: number }} Slot */

/** @type {Set<Slot>} */
const slots = new Set();
/** @type {Map<string, Job>} */
const waiting = new Map();
/** @type {Map<string, Slot>} */
const running = new Map();

/**
 * @param {string} name
 * @param {Job} job
 */
export function startJob(name, job) {
  waiting.set(name, job);
  assign();
}

/** @param {string} name */
export function cancelJob(name) {
  const slot = running.get(name);
  waiting.delete(name);
  if (!slot) return;
  release(slot);
  slot.doom = setTimeout(() => discard(slot), GRACE_MS);
}

function assign() {
  for (const [name, job] of waiting) {
    const slot = idleSlot(job.module);
    if (!slot) return;
    waiting.delete(name);
    running.set(name, Object.assign(slot, { job, isBusy: true }));
    slot.worker.postMessage(job.task);
  }
}

/**
 * A worker keeps to one game, so an idle one of another game may have to make room.
 * @param {WebAssembly.Module} module
 */
function idleSlot(module) {
  const idle = [...slots].filter(({ isBusy }) => !isBusy);
  const ready = idle.find((slot) => slot.module === module);
  if (ready) return ready;
  if (slots.size >= Math.min(Math.max(navigator.hardwareConcurrency, 3), 8)) {
    if (!idle[0]) return undefined;
    idle[0].worker.terminate();
    slots.delete(idle[0]);
  }
  return addSlot(module);
}

/** @param {WebAssembly.Module} module */
function addSlot(module) {
  /** @type {Slot} */
  const slot = { worker: startWorker(), module, isBusy: false, doom: 0 };
  slot.worker.postMessage({ module });
  slot.worker.onmessage = ({ data: { report, done } }) => {
    slot.job?.report(report);
    if (!done) return;
    clearTimeout(slot.doom);
    release(slot);
    slot.isBusy = false;
    assign();
  };
  slot.worker.onerror = (event) => {
    event.preventDefault();
    slot.job?.report(JSON.stringify({ failed: event.message || "its worker did not start" }));
    discard(slot);
  };
  slots.add(slot);
  return slot;
}

/**
 * Nobody hears any more from the slot's job.
 * @param {Slot} slot
 */
function release(slot) {
  for (const [name, other] of running) if (other === slot) running.delete(name);
  slot.job = undefined;
}

/** @param {Slot} slot */
function discard(slot) {
  slot.worker.onmessage = null;
  slot.worker.terminate();
  slot.isBusy = true;
  release(slot);
  setTimeout(() => {
    slots.delete(slot);
    assign();
  }, COOLING_MS);
}
