// Bundlers find the worker's file by this exact form, and the inline build replaces this module.

export default new URL("./worker.js", import.meta.url).href;
