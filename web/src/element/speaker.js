// Plays the sounds that a game synthesises.

/** @import { Cue, Description } from "../types.js" */

/** @typedef {(name: string) => Promise<{ rate: number, samples: string }>} Synthesiser */

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer>>} */
const buffers = new Map();

/** @param {Awaited<ReturnType<Synthesiser>>} sound */
function decode({ rate, samples }) {
  const bytes = atob(samples);
  const buffer = new AudioBuffer({ length: bytes.length / 2, sampleRate: rate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < channel.length; at++)
    channel[at] = ((bytes.charCodeAt(2 * at) << 16) | (bytes.charCodeAt(2 * at + 1) << 24)) / 2 ** 31;
  return buffer;
}

export class Speaker {
  #game;
  #synthesise;
  /** @type {{ cue: Cue, source?: AudioBufferSourceNode, began: number } | undefined} */
  #music;
  /** How many seconds of the music have been played, so that it keeps its place through a pause. */
  #place = 0;

  /**
   * @param {Description} game
   * @param {Synthesiser} synthesise
   */
  constructor(game, synthesise) {
    this.#game = game;
    this.#synthesise = synthesise;
  }

  /**
   * Renders sounds ahead of their use, so that play does not wait for them.
   * @param {string[]} names
   */
  prepare(names) {
    for (const name of names) this.#buffer(name).catch(() => {});
  }

  /** @param {string} name */
  #buffer(name) {
    const key = `${this.#game.name} ${name}`;
    const buffer = buffers.get(key) ?? this.#synthesise(name).then(decode);
    buffers.set(key, buffer);
    buffer.catch(() => buffers.delete(key));
    return buffer;
  }

  /**
   * A page may make no sound before it has been touched, and a machine may have no device. Both are silent.
   * @param {Cue} cue
   */
  async #source({ name, volume }) {
    if (navigator.userActivation?.hasBeenActive === false) return undefined;
    try {
      context ??= new AudioContext({ latencyHint: "interactive" });
      const source = new AudioBufferSourceNode(context, { buffer: await this.#buffer(name) });
      source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
      if (context.state === "suspended") context.resume().catch(() => {});
      return source;
    } catch {
      return undefined;
    }
  }

  /** @param {Cue} cue */
  async play(cue) {
    (await this.#source(cue))?.start();
  }

  /** @param {Cue | null} cue */
  async setMusic(cue) {
    const before = this.#music;
    if (before?.cue.name === cue?.name && before?.cue.volume === cue?.volume) return;
    before?.source?.stop();
    if (before?.source) this.#place += before.source.context.currentTime - before.began;
    this.#music = cue ? { cue, began: 0 } : undefined;
    const music = this.#music;
    const source = cue && (await this.#source(cue));
    if (!source?.buffer || !music || music !== this.#music) return;
    source.loop = true;
    source.start(0, this.#place % source.buffer.duration);
    Object.assign(music, { source, began: source.context.currentTime });
  }
}
