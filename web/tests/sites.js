// The two ways to serve the arcade, and the browser to look at them with.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PROGRAMS = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug");
export const GAMES = ["sudoku", "pentomino", "hanoi", "klondike", "chess", "checkers", "tictactoe", "blocks"];
export const PARLOR = process.env.PARLOR ?? join(PROGRAMS, "parlor");

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser"].map((name) => join(folder, name)),
);
export const browserOptions = {
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-quic", "--disable-gpu"],
};

/** A `PARLOR_HOME` of its own, and a way to run the program in it. */
export function newHome(program = PARLOR) {
  const folder = mkdtempSync(join(tmpdir(), "parlor-"));
  const options = { cwd: folder, env: { ...process.env, PARLOR_HOME: folder } };
  return {
    folder,
    start: (...args) => spawn(program, args, options),
    run: (args, input = "") => spawnSync(program, args, { ...options, input, encoding: "utf8" }).stdout,
    remove: () => rmSync(folder, { recursive: true }),
  };
}

export async function serveSocket(home, port = 0) {
  const server = home.start("web", "--port", String(port), "--no-open");
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => server.kill("SIGKILL") && once(server, "exit") };
}

export async function serveRooms(home, flags = []) {
  let server;
  async function start(port) {
    server = home.start("serve", "--port", port, "--log", "off", ...flags);
    return (await once(createInterface(server.stdout), "line"))[0];
  }
  const url = await start("0");
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  return {
    url,
    stop,
    restart: (meanwhile) =>
      stop()
        .then(meanwhile)
        .then(() => start(new URL(url).port)),
  };
}

/** A file server that knows nothing special, with the files under a sub-path. */
export async function serveStatic(folder = join(ROOT, "dist/site"), headers = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const bytes = await readFile(join(folder, path.split("/some/where/")[1] ?? "missing")).catch(() => null);
    response
      .writeHead(bytes ? 200 : 404, { "Content-Type": types[extname(path)] ?? "application/octet-stream", ...headers })
      .end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/some/where/`,
    stop: () => server.close().closeAllConnections(),
  };
}
