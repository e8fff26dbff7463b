// The one script of every worker. Its first message brings a game's module, and says which part it is to play.

import load from "./wasm/host.js";
import { hostComponents } from "./workers/host.js";
import { runTasks } from "./workers/job.js";

onmessage = ({ data: { module, isHost } }) => {
  const loaded = load({ module_or_path: module });
  onmessage = isHost ? hostComponents(loaded) : runTasks(loaded);
};
