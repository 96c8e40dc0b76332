// Generated from parlor's schemas by `npm run types`. Do not edit.

export type Text = string;
export type Seq = number;
export type Name = string;
export type GameId = string;
export type Direction = "up" | "down" | "left" | "right";
export type PilotKind = "best" | "cycle";
export type Seed = number | string;
export type Size = [number, number];
export type Pace = number;
export type Control =
  | "live"
  | "scripted"
  | {
      autopilot: PilotKind;
    };
export type Version = number;
export type Format =
  "qa" | "qa-line" | "json" | "csv" | "hash-q" | "plain" | "null-markers" | "indented" | "yaml";
export type Source =
  | {
      outline: Outline;
    }
  | {
      tables: Table[];
    };
export type Entry =
  | {
      question: Text;
    }
  | {
      thing: Text;
    };
export type Outline = Entry[];
export type Choice =
  | "back"
  | "go_on"
  | "keep_secret"
  | {
      thing: string;
    }
  | {
      question: string;
    }
  | Answer;
export type Answer = "yes" | "no" | "dont_know" | "probably" | "probably_not";
export type Mode = "classic" | "forgiving";
export type Stream = string;
export type Winner = "parlor" | "player";
export type NodeId = number;
export type Presence = "here" | "left" | "sent_away";
export type Cell = [number, number];
export type Colour = "red" | "green" | "blue" | "white";
export type Outcome = "wall" | "self" | "filled" | "quit" | "unfinished";
export type RaceWinner = "player" | "ghost" | "nobody" | "undecided";
export type Verdict = "no" | "sometimes" | "yes" | "unknown";
export type RoundEvent =
  | {
      started: {
        mode: Mode;
        opening: Opening;
        tree: Name;
      };
    }
  | {
      answered: {
        answer: Answer;
        question: Text;
      };
    }
  | {
      guessed: {
        right: boolean;
        thing: Text;
      };
    }
  | {
      revealed: Text;
    }
  | {
      clarified: {
        answer: Answer;
        question: Text;
      };
    }
  | {
      proposed: {
        beside: Text;
        question: Text;
      };
    }
  | {
      taught: {
        answer: boolean;
      };
    }
  | "took_back"
  | {
      ended: {
        thing: Text | null;
        turns: number;
        winner: Winner;
      };
    }
  | "went_on"
  | {
      confirmed: {
        right: boolean;
        thing: Text;
      };
    };
export type Testimony = [Text, Answer];
export type Prompt =
  | {
      choices: Choice[];
      lesson?: boolean;
      prompt: "question";
      text: string;
      turn: number;
    }
  | {
      choices: Choice[];
      prompt: "guess";
      text: string;
      thing: Text;
      turn: number;
    }
  | {
      choices: Choice[];
      prompt: "thing";
      text: string;
    }
  | {
      choices: Choice[];
      prompt: "new_question";
      text: string;
      thing: Text;
    }
  | {
      choices: Choice[];
      prompt: "new_answer";
      text: string;
    }
  | {
      choices: Choice[];
      prompt: "again";
      text: string;
    };
export type GameKind = "twenty" | "snake" | "lang" | "ask";
export type SittingEvent =
  | {
      started: {
        opening: Opening;
      };
    }
  | {
      identified: {
        language: Name | null;
        percent: number;
        phrase: Text;
      };
    }
  | {
      ended: {
        phrases: number;
      };
    }
  | {
      mixed: {
        bytes: number;
        spans: KeptSpan[];
      };
    };
export type TranscribedEvent = RoundEvent | SittingEvent;
export type Topic =
  | "room"
  | "door"
  | "trees"
  | "rounds"
  | "games"
  | "scores"
  | "rankings"
  | "languages"
  | "log"
  | "everything";
export type Welcome =
  | {
      role: "opened";
      secret: string;
    }
  | {
      role: "visitor";
    }
  | (Player & {
      role: "host";
    })
  | (Player & {
      role: "guest";
    });

export interface Commands {
  args: {
    "history.preview_redaction": {
      text: Text;
    };
    "history.redact_in_place": {
      text: Text;
    };
    "history.redo": {
      seq?: Seq | null;
      tree?: Name | null;
    };
    "history.undo": {
      by?: Name | null;
      dry_run?: boolean;
      seq?: Seq | null;
      tree?: Name | null;
    };
    "lang.finish": {
      game: GameId;
    };
    "lang.learn_text": {
      language: Name;
      text: string;
    };
    "lang.list": {};
    "lang.multiply": {
      languages: Name[];
      sample?: Sample | null;
      word: string;
    };
    "lang.preview": {
      sample: Sample;
    };
    "lang.say": {
      game?: GameId | null;
      phrase: Text;
    };
    "lang.shipped": {};
    "lang.weigh": {
      sample?: Sample | null;
      text: string;
    };
    "room.challenges": {
      tree: Name;
    };
    "room.changes": {
      audit?: boolean;
      before?: Seq | null;
    };
    "room.cover": {
      game: GameId;
      reply: unknown;
    };
    "room.free_unused_seats": {};
    "room.people": {};
    "room.read_draft": {
      text: string;
    };
    "room.readmit": {
      name: Name;
    };
    "room.report": {};
    "room.send_away": {
      name: Name;
    };
    "room.set": {
      open?: boolean | null;
      own_trees?: boolean | null;
      tree?: Name | null;
    };
    "room.set_tree": {
      learns?: boolean | null;
      put_away?: boolean | null;
      tree: Name;
    };
    "room.shelf": {
      all?: boolean;
    };
    "snake.advance": {
      game: GameId;
      moves: Direction[];
      next_apple?: number;
      tick: number;
    };
    "snake.autoplay": {
      pilot?: PilotKind;
      seed: Seed;
      size?: Size;
      tick_ms?: Pace;
      wrap?: boolean;
    };
    "snake.best_scores": {
      limit?: number | null;
      setup?: {
        seed?: Seed;
        size?: Size;
        tick_ms?: Pace;
        wrap?: boolean;
      };
      skip?: number;
    };
    "snake.fresh_seed": {};
    "snake.quit": {
      game: GameId;
    };
    "snake.race": {
      game: GameId;
      ghost: GameId;
    };
    "snake.reel": {
      from?: number;
      game: GameId;
    };
    "snake.start": {
      control?: Control;
      setup?: {
        seed?: Seed;
        size?: Size;
        tick_ms?: Pace;
        wrap?: boolean;
      };
    };
    "twenty.ask": {
      game: GameId;
      text: string;
    };
    "twenty.describe": {
      about: Text;
      tree: Name;
    };
    "twenty.dispute": {
      game: GameId;
      turn: number;
    };
    "twenty.explain": {
      from?: Version | null;
      game: GameId;
    };
    "twenty.export": {
      format: Format;
      tree: Name;
    };
    "twenty.find": {
      text: Text;
      tree: Name;
    };
    "twenty.give_up": {
      game: GameId;
    };
    "twenty.hide": {
      daily?: boolean;
      race?: boolean;
      seed?: number | null;
      tree?: Name | null;
    };
    "twenty.hint": {
      game: GameId;
      turn?: number | null;
    };
    "twenty.history": {
      before?: Seq | null;
      by?: Name | null;
      evidence?: boolean;
      newest?: number | null;
      tree: Name;
    };
    "twenty.import": {
      replace?: boolean;
      source: Source;
      tree: Name;
    };
    "twenty.look": {
      game: GameId;
    };
    "twenty.new": {
      thing: Text;
      tree: Name;
    };
    "twenty.questions": {
      text: string;
      tree: Name;
    };
    "twenty.race": {};
    "twenty.remove": {
      node: string;
      tree: Name;
    };
    "twenty.reply": {
      choice?: Choice | null;
      game: GameId;
      step?: Version | null;
      text?: string | null;
    };
    "twenty.resume": {
      game: GameId;
    };
    "twenty.review": {
      game: GameId;
    };
    "twenty.reword": {
      all?: boolean;
      node: string;
      text: Text;
      tree: Name;
    };
    "twenty.scores": {
      top?: number | null;
    };
    "twenty.set_race": {
      thing?: Text | null;
      tree?: Name | null;
    };
    "twenty.shape": {
      tree: Name;
    };
    "twenty.start": {
      mode?: Mode;
      tree?: Name | null;
    };
    "twenty.suggest": {
      text: string;
      tree: Name;
    };
  };
  replies: {
    "history.preview_redaction": Redacted;
    "history.redact_in_place": Redacted;
    "history.redo": Reversed[];
    "history.undo": Reversed[];
    "lang.finish": null;
    "lang.learn_text": Changed;
    "lang.list": Listing;
    "lang.multiply": Multiplied;
    "lang.preview": Previewed;
    "lang.say": Said;
    "lang.shipped": Shipped[];
    "lang.weigh": Weighed;
    "room.challenges": Challenge[];
    "room.changes": ChangePage;
    "room.cover": unknown;
    "room.free_unused_seats": number;
    "room.people": Person[];
    "room.read_draft": Draft;
    "room.readmit": null;
    "room.report": ReportRow[];
    "room.send_away": null;
    "room.set": null;
    "room.set_tree": null;
    "room.shelf": ShelvedTree[];
    "snake.advance": Outlook;
    "snake.autoplay": Played;
    "snake.best_scores": Leaderboard;
    "snake.fresh_seed": number;
    "snake.quit": Position;
    "snake.race": Race;
    "snake.reel": Reel;
    "snake.start": Position;
    "twenty.ask": Answered;
    "twenty.describe": Changed;
    "twenty.dispute": Changed;
    "twenty.explain": Explained;
    "twenty.export": string;
    "twenty.find": Found[];
    "twenty.give_up": Progress;
    "twenty.hide": Progress;
    "twenty.hint": Answered;
    "twenty.history": HistoryEntry[];
    "twenty.import": Changed;
    "twenty.look": Progress;
    "twenty.new": Changed;
    "twenty.questions": string[];
    "twenty.race": {
      game: GameId;
      is_open: boolean;
      runners: Runner[];
    } | null;
    "twenty.remove": Changed;
    "twenty.reply": Step;
    "twenty.resume": Step;
    "twenty.review": ReviewedTurn[];
    "twenty.reword": Changed;
    "twenty.scores": Rankings;
    "twenty.set_race": string;
    "twenty.shape": NodeInfo[];
    "twenty.start": Step;
    "twenty.suggest": Text[];
  };
}
export interface Sample {
  language: Name;
  text: string;
}
export interface Table {
  questions: Text[];
  rows: TableRow[];
}
export interface TableRow {
  answers: string;
  thing: Text;
}
export interface Redacted {
  altered: number;
  events: number;
  texts: string[];
}
export interface Reversed {
  effects?: string[];
  seq: Seq;
  stream: Stream;
  summary: string;
}
export interface Changed {
  seq: Seq;
  stream: Stream;
  summary: string;
}
export interface Listing {
  damage: string[];
  items: LanguageInfo[];
}
export interface LanguageInfo {
  language: Name;
  lessons: number;
  name: string | null;
  shipped: boolean;
  too_little_text: boolean;
}
export interface Multiplied {
  letters: string[];
  sides: Multiplication[];
}
export interface Multiplication {
  language: string;
  name: string;
  products: number[];
  terms: Term[];
  transitions: Transitions;
}
export interface Term {
  from: string | null;
  probability: number;
  to: string;
}
export interface Transitions {
  initial: number[];
  rows: number[][];
}
export interface Previewed {
  language: string;
  letters: string[];
  name: string;
  transitions: Transitions;
  words: number;
  words_needed: number | null;
}
export interface Said {
  confidence: number;
  game: GameId;
  language: string | null;
  name: string | null;
  scores: {
    [k: string]: number | null;
  };
  script: string | null;
}
export interface Shipped {
  language: string;
  name: string;
}
export interface Weighed {
  confidence: number;
  more_words: number;
  name: string | null;
  rivals: Rival[];
  spans: Span[];
  words: WeighedWord[];
}
export interface Rival {
  language: string;
  name: string;
  share: number;
}
export interface Span {
  end: number;
  language: string | null;
  name: string | null;
  start: number;
}
export interface WeighedWord {
  pulls: number[];
  word: string;
}
export interface Challenge {
  player: Name | null;
  thing: Text | null;
  time: number;
  winner: Winner;
}
export interface ChangePage {
  items: ListedChange[];
  older: Seq | null;
}
export interface ListedChange {
  change: string;
  game: GameId | null;
  player: Name | null;
  question: [NodeId, Text] | null;
  seq: Seq;
  summary: string;
  thing: [NodeId, Text] | null;
  time: number;
  tree: Name;
  undone: boolean;
}
export interface Person {
  is_readmitted: boolean;
  lessons: number;
  player: Name;
  presence: Presence | null;
  rounds: number;
  trees: Name[];
}
export interface Draft {
  line: number | null;
  outline: Outline | null;
  problem: string | null;
}
export interface ReportRow {
  best_score: number | null;
  best_scores: {
    [k: string]: number;
  };
  lessons: number;
  player: Name;
  presence: Presence | null;
  rounds: number;
  trees: ReportedTree[];
}
export interface ReportedTree {
  depth: number;
  mean_depth: number;
  rounds: number;
  things: number;
  tree: Name;
  win_rate: number | null;
  won: number;
}
export interface ShelvedTree {
  about: string;
  learns: boolean;
  mode: Mode;
  owner: Name | null;
  put_away: boolean;
  questions: number;
  rounds: number;
  things: number;
  tree: Name;
  won: number;
}
export interface Outlook {
  apple: Cell | null;
  apples: ComingApple[];
  body: [number, number, Colour][];
  ending?: string | null;
  game: GameId;
  head: Cell;
  heading: Direction;
  length: number;
  outcome: Outcome;
  score: number;
  tick: number;
}
export interface ComingApple {
  cells: Cell[];
  number: number;
}
export interface Played {
  game: GameId;
  length: number;
  outcome: Outcome;
  score: number;
  seed: Seed;
  ticks: number;
}
export interface Leaderboard {
  damage: string[];
  items: Score[];
  own: Score | null;
  total: number;
}
export interface Score {
  control: Control;
  game: GameId;
  imported: boolean;
  length: number;
  outcome: Outcome;
  player: Name | null;
  rank: number;
  score: number;
  size: Size;
  tick_ms: Pace | null;
  ticks: number;
  time: number;
  wrap: boolean;
}
export interface Position {
  apple: Cell | null;
  body: [number, number, Colour][];
  ending?: string | null;
  game: GameId;
  head: Cell;
  heading: Direction;
  length: number;
  outcome: Outcome;
  score: number;
  tick: number;
}
export interface Race {
  scores: string;
  verdict: string;
  winner: RaceWinner;
}
export interface Reel {
  control: Control;
  ending: string | null;
  from: number;
  natural_speed: number;
  places: number[];
  player: Name | null;
  scenes: Scene[];
  setup: Setup;
  summary: Summary;
  through: number;
  trail: Cell[];
}
export interface Scene {
  apple: Cell | null;
  length: number;
  score: number;
  tick: number;
}
export interface Setup {
  seed: Seed;
  size: Size;
  tick_ms: Pace;
  wrap: boolean;
}
export interface Summary {
  length: number;
  outcome: Outcome;
  score: number;
  ticks: number;
}
export interface Answered {
  answer: Verdict;
  game: GameId;
  heard: string | null;
  max_turns: number;
  nearest: string[];
  note: string | null;
  remark: string | null;
  result: RoundResult | null;
  so_far: Told[];
  tree: Name;
  turn: number;
}
export interface RoundResult {
  game: GameId;
  thing: Text | null;
  turns: number;
  winner: Winner;
}
export interface Told {
  answer: Verdict;
  heard: Text;
  note: string | null;
}
export interface Explained {
  mode: Mode;
  moments: Moment[];
  next: Version | null;
}
export interface Moment {
  event: RoundEvent;
  odds: Odds | null;
  said: Exchange | null;
  step: Version;
  walk: Excerpt | null;
}
export interface Opening {
  imported: boolean;
  player: Name | null;
  rules: number;
}
export interface Odds {
  guess: Text | null;
  is_approximate: boolean;
  left: number;
  split: Split | null;
  suspects: Suspect[];
}
export interface Split {
  question: Text;
  yes: number;
}
export interface Suspect {
  belief: number;
  thing: Text;
  yes: number | null;
}
export interface Exchange {
  answer?: Answer | null;
  text: string;
  turn?: number | null;
}
export interface Excerpt {
  at: NodeId;
  is_lesson: boolean;
  nodes: ExcerptNode[];
  things: number;
}
export interface ExcerptNode {
  answer: boolean | null;
  depth: number;
  is_folded: boolean;
  is_on_path: boolean;
  line: number;
  node: NodeId;
  text: Text;
  things: number;
}
export interface Found {
  answer: boolean | null;
  depth: number;
  is_question: boolean;
  is_whole: boolean;
  node: NodeId;
  player: Name | null;
  seq: Seq;
  text: Text;
}
export interface Progress {
  game: GameId;
  max_turns: number;
  remark: string | null;
  result: RoundResult | null;
  so_far: Told[];
  tree: Name;
  turn: number;
}
export interface HistoryEntry {
  answers?: Testimony[];
  change: string;
  game?: GameId | null;
  guess?: Text | null;
  node?: NodeId | null;
  player: Name | null;
  question?: Text | null;
  seq: Seq;
  summary: string;
  target?: Seq | null;
  thing?: Text | null;
  time: number;
  undone: boolean;
  wording?: Text | null;
}
export interface Runner {
  player: Name | null;
  turns: number;
  winner: Winner | null;
}
export interface Step {
  can_go_on: boolean;
  candidates: Candidate[];
  game: GameId;
  max_turns: number;
  meant?: Text | null;
  mode: Mode;
  opening: string;
  prompt: Prompt | null;
  remarks: string[];
  replies: RoundEvent[];
  result: RoundResult | null;
  so_far: Exchange[];
  step: Version;
  tree: Name;
}
export interface Candidate {
  belief: number;
  thing: Text;
}
export interface ReviewedTurn {
  answer: Verdict;
  can_dispute: boolean;
  heard: Text;
  instead: string | null;
  note: string | null;
  suspects: number;
  turn: number;
}
export interface Rankings {
  fewest_turns: FewestTurns[];
  stumpers: Stumper[];
}
export interface FewestTurns {
  game: GameId;
  player: Name | null;
  rank: number;
  tree: Name;
  turns: number;
}
export interface Stumper {
  player: Name | null;
  rank: number;
  things: number;
}
export interface NodeInfo {
  answer: boolean | null;
  depth: number;
  is_question: boolean;
  node: NodeId;
  player: Name | null;
  seq: Seq;
  text: Text;
}
export interface Invitation {
  link: string;
  qr_code: boolean[][];
  site: string;
}
export interface Door {
  can_stop_sharing: boolean;
  class: string | null;
  classes: string[];
  code: string;
  invitations: Invitation[];
  is_open: boolean;
  is_shared: boolean;
}
export interface GameInfo {
  game: GameId;
  imported: boolean;
  kind: GameKind;
  outcome: string;
  player: Name | null;
  result: string;
  seq: Seq;
  setting: string;
  thing: Text | null;
  time: number;
}
export interface GameList {
  damage: string[];
  items: GameInfo[];
}
export interface KeptSpan {
  end: number;
  language: Name | null;
  start: number;
}
export interface Line {
  event: TranscribedEvent;
  exchange: Exchange | null;
  seq: Seq;
  text: string;
}
export interface Player {
  games: GameId[];
  name: Name | null;
  own_trees: boolean;
  readable_kinds: GameKind[];
  tree: Name;
  trees: Name[];
}
