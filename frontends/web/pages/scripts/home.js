// The front page: a card for each game.

import { GAMES } from "./games.js";
import { room } from "./server/session.js";
import { drawing, el } from "./ui/dom.js";
import { link } from "./ui/links.js";

export async function page() {
  const cards = Object.values(GAMES).map(({ section, picture, title, pitch }) =>
    el(
      "a",
      { class: "game-card", href: link(section) },
      el("div", { class: "plate" }, drawing(picture)),
      el("div", {}, el("h2", {}, title), el("p", { class: "muted" }, pitch)),
    ),
  );
  return el(
    "div",
    { class: "home" },
    el("h1", {}, room.name ? `What shall we play, ${room.name}?` : "What shall we play?"),
    el("div", { class: "hand" }, cards),
    el(
      "p",
      { class: "muted" },
      "I remember everything. See ",
      el("a", { href: link("tree") }, "what I have been taught"),
      ", look at ",
      el("a", { href: link("scores") }, "the high scores"),
      ", or ",
      el("a", { href: link("games") }, "watch a game again"),
      ".",
    ),
  );
}
