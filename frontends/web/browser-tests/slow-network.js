// A proxy on loopback that behaves like a school's Wi-Fi: it delays all that passes, and can stall.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const LOOPBACK = "127.0.0.1";

export class SlowNetwork {
  #stalledUntil = 0;
  #delayMs;
  /** @type {import("node:net").Server | undefined} */
  #server;

  /** @param {() => number} delayMs Asked for each piece of data, in each direction. */
  constructor(delayMs) {
    this.#delayMs = delayMs;
  }

  /** Gives the link that leads through the proxy. @param {string} link To a server on loopback. */
  async inFrontOf(link) {
    const url = new URL(link);
    const port = Number(url.port);
    this.#server = createServer({ noDelay: true }, (client) => {
      const server = connect({ host: LOOPBACK, port, noDelay: true });
      this.#relay(client, server);
      this.#relay(server, client);
    });
    await once(this.#server.listen(0, LOOPBACK), "listening");
    const address = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    url.host = `${LOOPBACK}:${address.port}`;
    return url.href;
  }

  /** Lets nothing through for a while. @param {number} ms */
  stall(ms) {
    this.#stalledUntil = performance.now() + ms;
  }

  close() {
    this.#server?.close();
  }

  /** @type {(from: import("node:net").Socket, to: import("node:net").Socket) => void} */
  #relay(from, to) {
    // As in TCP, a piece that is held up holds up all that come after it.
    let queue = Promise.resolve();
    /** @param {() => unknown} pass */
    const delay = (pass) => {
      const due = performance.now() + this.#delayMs();
      queue = queue.then(async () => {
        await sleepUntil(due);
        await sleepUntil(this.#stalledUntil);
        pass();
      });
    };
    from.on("data", (data) => delay(() => to.write(data)));
    from.on("close", () => delay(() => to.end()));
    from.on("error", () => to.destroy());
  }
}

/** @param {number} time */
const sleepUntil = (time) => sleep(Math.max(0, time - performance.now()));
