// The real program, serving a log of its own on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.PARLOR ?? fileURLToPath(new URL("../../../target/debug/parlor", import.meta.url));

export class Parlor {
  links = { host: "", guest: "" };
  #folder = mkdtempSync(join(tmpdir(), "parlor-"));
  logFile = join(this.#folder, "log.db");
  #options = { cwd: this.#folder, env: { HOME: this.#folder, PARLOR_DB: "log.db" } };
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** Starts it, at the address that it had before if it had one. */
  async serve() {
    const address = this.links.host ? new URL(this.links.host).host : "127.0.0.1:0";
    const args = ["--json", "web", "--share", "--listen", address, "--no-open"];
    const server = spawn(BINARY, args, { ...this.#options, stdio: ["ignore", "pipe", "inherit"] });
    this.#process = server;
    const [line] = await once(createInterface(server.stdout), "line");
    this.links = JSON.parse(line);
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async close() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Runs the command line on the same log. @type {(args: string[], lines?: string[]) => string} */
  run(args, lines = []) {
    const input = lines.map((line) => `${line}\n`).join("");
    return execFileSync(BINARY, args, { ...this.#options, input, encoding: "utf8" });
  }

  /** @param {...string} args */
  rows(...args) {
    const lines = this.run(["--json", ...args]).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** @type {(name: string, contents: string) => string} Gives its path. */
  file(name, contents) {
    writeFileSync(join(this.#folder, name), contents);
    return join(this.#folder, name);
  }

  /** Teaches `starter` a lesson. @type {(player: string, replies: string[]) => void} */
  teach(player, replies) {
    this.run(["--player", player, "twenty", "play", "starter"], replies);
  }

  /** Makes a tree the one that the room offers. @param {string} tree */
  async offer(tree) {
    await this.call("room.set", { tree });
  }

  /**
   * Runs a command of the protocol as the host, and gives its reply.
   * @type {(command: string, args: object) => Promise<ReturnType<typeof JSON.parse>>}
   */
  async call(command, args) {
    const { origin, hash } = new URL(this.links.host);
    const headers = { Authorization: `Bearer ${hash.slice(1)}` };
    const body = JSON.stringify({ command, args });
    const response = await fetch(`${origin}/api`, { method: "POST", headers, body });
    const { ok, error } = await response.json();
    if (error) throw new Error(error.message);
    return ok;
  }
}
