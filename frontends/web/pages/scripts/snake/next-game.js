// The game that Play or the autopilot would begin, and beginning it.

/** @import { Seed } from "../server/types.js" */
/** @import { Film } from "./film.js" */
/** @import { Settings } from "./settings.js" */

import { call } from "../server/api.js";
import { link } from "../ui/links.js";
import { toast } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { keepRace } from "./race.js";
import { keepSettings } from "./settings.js";

export class NextGame {
  /** Counts what the user has asked for, so that only their last wish leads to another page. */
  #wishes = 0;
  #open;

  /**
   * @param {object} options
   * @param {Settings} options.settings
   * @param {Film} [options.ghost] A race is on the ghost's seed.
   * @param {string} [options.seed] From the link. Without it, each game has new apples.
   * @param {(href: string) => void} options.open
   */
  constructor({ settings: { size, wrap, tick_ms }, ghost, seed, open }) {
    /** @type {Settings} */
    this.settings = { size, wrap, tick_ms };
    this.ghost = ghost;
    this.seed = seed;
    this.#open = open;
  }

  /** A ghost can be raced only on its own settings, so others end the race. */
  choose(/** @type {Settings} */ settings) {
    this.settings = settings;
    this.ghost = undefined;
    keepSettings(settings);
  }

  play = exclusive(() =>
    this.#begin(async (setup, ghost) => {
      const { game } = await call("snake.start", { setup, control: "live" });
      if (ghost) keepRace(game, ghost);
      else keepSettings(setup);
      return link("snake", game, { ghost: ghost?.game, seed: this.seed });
    }),
  );

  watchAutopilot = exclusive(() =>
    this.#begin(async (setup) => {
      toast("The autopilot is working out its game");
      return link("games", (await call("snake.autoplay", setup)).game);
    }),
  );

  /** @param {(setup: Settings & { seed: Seed }, ghost?: Film) => Promise<string>} start Gives a link. */
  async #begin(start) {
    const wish = ++this.#wishes;
    const { settings, ghost } = this;
    const seed = ghost?.reel.setup.seed ?? this.seed ?? (await call("snake.fresh_seed", {}));
    const href = await start({ ...settings, seed }, ghost);
    if (wish === this.#wishes) this.#open(href);
  }
}
