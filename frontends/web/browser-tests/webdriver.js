// Firefox and WebKit as Debian ships them, driven over WebDriver. Playwright drives only its own
// builds of those two.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

export const DRIVERS = {
  firefox: {
    program: "geckodriver",
    capabilities: {
      // Without DNS it cannot call home, and still reaches an address on loopback.
      "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.dns.disabled": true } },
    },
  },
  webkit: { program: "WebKitWebDriver", capabilities: {} },
};

const PATIENCE = { timeout: 60_000 };

/** Tries until it succeeds. @param {() => Promise<unknown>} attempt */
const eventually = (attempt) => expect(attempt).toPass(PATIENCE);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  server.close();
  return port;
}

export class Browser {
  #address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #driver;

  /** @param {{ program: string, capabilities: object }} driver */
  async start({ program, capabilities }) {
    const port = await freePort();
    this.#driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    await once(this.#driver, "spawn");
    this.#address = `http://127.0.0.1:${port}`;
    await eventually(() => this.send("GET", "/status"));
    const session = await this.send("POST", "/session", {
      capabilities: { alwaysMatch: capabilities },
    });
    this.#address += `/session/${session.sessionId}`;
    await this.send("POST", "/window/rect", { width: 1280, height: 900 });
    return `${session.capabilities.browserName} ${session.capabilities.browserVersion}`;
  }

  async stop() {
    await this.send("DELETE", "").finally(() => this.#driver?.kill());
  }

  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  async send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(this.#address + path, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }

  /** Runs the body of a function in the page. @param {string} script */
  run(script) {
    return this.send("POST", "/execute/sync", { script, args: [] });
  }

  /** Loads a link afresh. @param {string} url */
  async open(url) {
    await this.send("POST", "/url", { url: "about:blank" });
    await this.send("POST", "/url", { url });
    await this.#noteFaults();
  }

  async reload() {
    await this.send("POST", "/refresh", {});
    await this.#noteFaults();
  }

  /** Goes to another of parlor's pages. @param {string} place */
  go(place) {
    return this.run(`location.hash = "${place}"`);
  }

  /** Collects in `faults` the errors that the page's scripts throw from now on. */
  #noteFaults() {
    return this.run(`window.faults = [];
      addEventListener("error", (event) => faults.push(event.message));
      addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));`);
  }

  /** Waits until the page shows this text. @param {string | RegExp} text */
  sees(text) {
    return eventually(async () => {
      expect(await this.run("return document.body.innerText")).toMatch(text);
    });
  }

  /** Presses a button or a link, by the start of its text or its label. @param {string} name */
  press(name) {
    const isNamed = `starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")`;
    return eventually(async () => {
      // Not every driver notices the shield against a second tap.
      expect(await this.run(`return document.querySelector(".tap-shield, .leaving")`)).toBeNull();
      await this.#act(`(//*[self::button or self::a][${isNamed}])[last()]`, "click", {});
    });
  }

  /** @type {(label: string, text: string) => Promise<void>} */
  type(label, text) {
    const field = `//label[span = "${label}"]/*[last()] | //*[@aria-label = "${label}"]`;
    return eventually(() => this.#act(field, "value", { text }));
  }

  /** @param {string} value A letter, or WebDriver's code for another key. */
  key(value) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.send("POST", "/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** @type {(xpath: string, action: string, body: object) => Promise<void>} */
  async #act(xpath, action, body) {
    const element = await this.send("POST", "/element", { using: "xpath", value: xpath });
    await this.send("POST", `/element/${Object.values(element)[0]}/${action}`, body);
  }
}
