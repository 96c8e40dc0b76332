// The one list of games. The front page, the tabs, the addresses and the replays all follow it.

/** @import { Projector } from "./replay/types.js" */
/** @import { GameKind } from "./server/types.js" */
/** @import { PageLoader } from "./ui/links.js" */

/**
 * @typedef {object} Game
 * @property {string} section Its part of an address, as in `#/snake`.
 * @property {string} title
 * @property {string} tab Its name where there is little room.
 * @property {string} pitch What its card on the front page says.
 * @property {string} picture A drawing in index.html, for that card.
 * @property {string} icon An icon in index.html, without its `i-`.
 * @property {string} [within] The section whose tab it shares, if it has none of its own.
 * @property {PageLoader} load
 * @property {Projector} [replay] How a past game is shown, if not as a transcript of its events.
 */

/** @type {Record<GameKind, Game>} */
export const GAMES = {
  twenty: {
    section: "twenty",
    title: "Twenty Questions",
    tab: "Questions",
    pitch: "Think of something. If I cannot guess it, teach me.",
    picture: "owl",
    icon: "twenty",
    load: (game) => (game ? import("./twenty/round.js") : import("./twenty/lobby.js")),
  },
  snake: {
    section: "snake",
    title: "Snake",
    tab: "Snake",
    pitch: "Eat, grow, and race the ghosts of the best games.",
    picture: "serpent",
    icon: "snake",
    load: () => import("./snake/page.js"),
    replay: async (...args) => (await import("./replay/snake.js")).snakeShowing(...args),
  },
  lang: {
    section: "languages",
    title: "Languages",
    tab: "Languages",
    pitch: "Type a few words, and I will name their language.",
    picture: "voices",
    icon: "languages",
    load: (part) => (part ? import("./languages/making.js") : import("./languages/page.js")),
  },
  ask: {
    section: "ask",
    title: "Find My Secret",
    tab: "Secrets",
    pitch: "I think of something, and you ask the twenty questions.",
    picture: "owl",
    icon: "twenty",
    within: "twenty",
    load: (game) => (game ? import("./ask/game.js") : import("./ask/lobby.js")),
  },
};
