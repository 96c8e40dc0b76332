// The front page: a card for each game.

import { room } from "./server/session.js";
import { drawing, el } from "./ui/dom.js";
import { link } from "./ui/links.js";

const GAMES = [
  ["twenty", "owl", "Twenty Questions", "Think of something. If I cannot guess it, teach me."],
  ["snake", "serpent", "Snake", "Eat, grow, and race the ghosts of the best games."],
  ["languages", "voices", "Languages", "Type a few words, and I will name their language."],
];

export async function page() {
  const cards = GAMES.map(([section, picture, title, pitch]) =>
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
      ", or ",
      el("a", { href: link("games") }, "watch a game again"),
      ".",
    ),
  );
}
