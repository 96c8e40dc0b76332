// The parts of the server's replies that the pages read. `parlor pipe --schema` has them whole.

export type Cell = [x: number, y: number];
export type Direction = "up" | "down" | "left" | "right";
export type Outcome = "wall" | "self" | "filled" | "quit" | "unfinished";
export type Control = "live" | "scripted" | { autopilot: string };
export type Mode = "classic" | "forgiving";
export type Answer = "yes" | "no" | "dont_know" | "probably" | "probably_not";
export type Topic = "room" | "door" | "trees" | "rounds" | "games" | "scores" | "languages" | "log";
export type Listing<Item> = { items: Item[] };

export interface Room {
  role: "host" | "guest" | "visitor";
  name: string | null;
  tree: string;
  /** The games that a guest has begun. */
  games: string[];
}

export interface Door {
  is_open: boolean;
  is_shared: boolean;
  link: string;
  /** The link as a QR code: a row of dark and light modules per line. */
  code: boolean[][];
  guests: string[];
}

export interface Prompt {
  prompt: "question" | "guess" | "thing" | "new_question" | "new_answer";
  text: string;
  turn?: number;
  lesson?: boolean;
}

export interface Step {
  game: string;
  tree: string;
  mode: Mode;
  opening: string;
  remarks: string[];
  replies: RoundEvent[];
  prompt: Prompt | null;
  result: { winner: "parlor" | "player"; turns: number; thing: string | null } | null;
  candidates: { thing: string; belief: number }[];
  can_go_on: boolean;
  /** The known thing, if the prompt asks whether the player meant it. */
  meant?: string;
}

/** An event has exactly one of these keys, or is a bare word. */
export type RoundEvent =
  | string
  | {
      started?: { opening: { player: string | null }; tree: string; mode: Mode };
      answered?: { question: string; answer: Answer };
      clarified?: { question: string; answer: Answer };
      guessed?: { thing: string; right: boolean };
      identified?: { phrase: string; language: string | null; percent: number };
    };

export interface Line {
  event: RoundEvent;
  text: string;
}

export interface TreeSummary {
  tree: string;
  things: number;
  about: string | null;
  mode: Mode;
}

export interface NodeInfo {
  node: number;
  text: string;
  is_question: boolean;
  depth: number;
  answer: boolean | null;
  seq: number;
}

export type Found = NodeInfo & { is_whole: boolean };

export interface TreeChange {
  seq: number;
  time: number;
  change: string;
  summary: string;
  player: string | null;
  undone: boolean;
  node?: number;
  thing?: string;
  question?: string;
  wording?: string;
  game?: string;
}

export interface Changed {
  seq: number;
  summary: string;
}

export interface Setup {
  /** In digits, since a seed may be too large for a JavaScript number. */
  seed: string;
  size: [width: number, height: number];
  wrap: boolean;
  tick_ms: number;
}

export interface Position {
  game: string;
  tick: number;
  score: number;
  heading: Direction;
  outcome: Outcome;
  apple: Cell | null;
  body: [x: number, y: number, colour: string][];
}

export interface Reel {
  setup: Setup;
  control: Control;
  player: string | null;
  summary: { outcome: Outcome; ticks: number; score: number };
  natural_speed: number;
  from: number;
  through: number;
  trail: Cell[];
  scenes: { tick: number; length: number; score: number; apple: Cell | null }[];
}

export interface Score {
  game: string;
  score: number;
  player: string | null;
  imported: boolean;
  control: Control;
  size: [width: number, height: number];
  wrap: boolean;
  tick_ms: number | null;
}

export interface Verdict {
  language: string | null;
  name: string | null;
  confidence: number;
  spans?: { start: number; end: number; language: string | null; name: string | null }[];
}

export interface GameInfo {
  game: string;
  kind: "twenty" | "snake" | "lang";
  outcome: string;
  time: number;
  player: string | null;
  setting: string;
  result: string;
}

type Tree = { tree: string };
type Game = { game: string };
type None = Record<string, never>;

/** Each command's arguments and reply. */
export interface Commands {
  "twenty.start": [Tree & { mode: Mode }, Step];
  "twenty.reply": [Game & { text: string }, Step];
  "twenty.resume": [Game, Step];
  "twenty.suggest": [Tree & { text: string }, string[]];
  "twenty.list": [None, Listing<TreeSummary>];
  "twenty.new": [Tree & { thing: string }, Changed];
  "twenty.describe": [Tree & { about: string }, unknown];
  "twenty.shape": [Tree, NodeInfo[]];
  "twenty.find": [Tree & { text: string }, Found[]];
  "twenty.history": [Tree, TreeChange[]];
  "twenty.teachers": [Tree, { player: string | null; lessons: number; rounds: number }[]];
  "twenty.export": [Tree & { format: string }, string];
  "twenty.reword": [Tree & { node: string; text: string }, Changed];
  "twenty.remove": [Tree & { node: string }, Changed];
  "snake.fresh_seed": [None, number];
  "snake.start": [{ setup: Setup; control: "live" }, Position];
  "snake.steer": [Game & { moves: Direction[] }, Position];
  "snake.quit": [Game, Position];
  "snake.seek": [Game & { tick: number }, Omit<Position, "game">];
  "snake.autoplay": [Pick<Setup, "seed" | "size">, Game];
  "snake.reel": [Game & { from: number }, Reel];
  "snake.scores": [{ top: number }, Listing<Score>];
  "lang.identify": [{ text: string; spans: boolean; words: boolean }, Verdict];
  "lang.say": [{ phrase: string; game?: string }, Verdict & Game];
  "lang.shipped": [Record<string, never>, { language: string; name: string }[]];
  "lang.finish": [Game, null];
  "history.undo": [{ seq?: number; by?: string; tree?: string; dry_run?: boolean }, Changed[]];
  "history.redo": [{ seq: number }, Changed[]];
}
