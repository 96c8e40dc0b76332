// A game of Snake, played back.

import { Film } from "../snake/film.js";
import { boardCanvas } from "../snake/painter.js";
import { apples, pilotName, snakeTable } from "../snake/table.js";
import { listWorking } from "../snake/working.js";
import { linkButton } from "../ui/blocks.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, counted } from "../ui/words.js";

/** @type {import("./types.js").Projector} */
export async function snakeShowing(game, signal, goTo) {
  const film = await Film.load(game);
  const { setup, natural_speed } = film.reel;
  const last = () => film.reel.summary.ticks;
  const score = el("p", { class: "counter" });
  const outcome = el("p");
  const working = listWorking();
  let tick = 0;
  const scene = () => ({ ...film.sceneAt(tick), isNumbered: working.isOpen });
  const canvas = boardCanvas(setup.size, scene, signal);
  working.onToggle = () => canvas.repaint();
  return {
    title: `${pilotName(film.reel)} at Snake`,
    subtitle: `${setup.size.join(" × ")} · seed ${setup.seed}`,
    stage: snakeTable(setup.size, { bar: [score, outcome], board: canvas.element }),
    action: linkButton(link("snake", "", { ghost: game }), "Race this game", "primary"),
    working,
    perSecond: (1000 / setup.tick_ms) * natural_speed,
    last,
    isOver: () => film.isOver,
    describe: (moment) => `${moment.toLocaleString("en")} of ${counted(last(), "tick")}`,
    reload: film.reload,
    async show(position) {
      tick = position;
      await film.windTo(tick);
      fill(score, apples(film.sceneAt(tick).score));
      fill(outcome, tick >= last() && capitalised(film.reel.ending ?? ""));
      canvas.repaint();
      working.show({ film, tick: Math.floor(tick), last: last(), goTo });
    },
  };
}
