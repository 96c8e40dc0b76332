/** One kind of game, as something to be played back. */
export interface Showing {
  title: string;
  subtitle: string;
  stage: HTMLElement;
  /** Moments, at its natural speed. */
  perSecond: number;
  last: () => number;
  isOver: () => boolean;
  describe: (moment: number) => string;
  show: (position: number) => unknown;
  reload: () => Promise<unknown>;
  action?: HTMLElement;
  /** Its "How it works" panel, which `show` keeps up to date. */
  working?: { toggle: HTMLElement; beside: (play: HTMLElement) => HTMLElement };
}

/** Loads a game for showing. With `goTo`, a part of the showing can move the timeline. */
export type Projector = (
  game: string,
  signal: AbortSignal,
  goTo: (moment: number) => void,
) => Promise<Showing>;
