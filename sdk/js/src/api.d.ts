// The whole public surface of the package.

export type Point = { readonly x: number; readonly y: number } | readonly [number, number];

/** A Matter.js or planck body: the object itself, never an id. */
export type Body = object;

/** What `Matter.Engine.create` returns. */
export interface MatterEngine {
  world: object;
  timing: object;
}

export interface PlanckWorld {
  getBodyList(): object | null;
}

/** The lag compensation that the game's server uses. */
export interface Policy {
  time?: "view" | "full-rtt" | "half-rtt" | "none";
  maxRewindMs?: number;
  historyMs?: number;
  toleranceMs?: number;
  offsetMs?: number;
}

export interface Options {
  /** The game's own clock, in ms, to stamp frames and shots with. By default time is counted in ticks. */
  clock?: () => number;
  /** Steps a second. A recorder takes it from the first step by default, and a driver uses 60. */
  tickHz?: number;
  /** By default 100 for Matter.js and 1 for planck. */
  unitsPerMeter?: number;
  /** By default true for Matter.js and false for planck. */
  yDown?: boolean;
  policy?: Policy;
  /** Gets each kind of warning once. By default `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface Description {
  name?: string;
  team?: string | number;
  /** False if the server tests shots against this body at the present. */
  rewind?: boolean;
  /** A hitbox name, such as "head", for a Matter.js part or a planck fixture. */
  part?: string;
}

export interface ShotSide {
  hit: Body | null;
  part?: string;
  /** Where this side had these bodies. */
  poses?: readonly { body: Body; position: Point; angle?: number }[];
  /** Bodies that this side did not have at all. */
  absent?: readonly Body[];
}

export interface Shot {
  shooter: Body;
  origin: Point;
  direction: Point;
  range: number;
  rttMs: number;
  interpMs: number;
  width?: number;
  /** When the server judged it. By default the `clock` option's time, or else the frame's. */
  nowMs?: number;
  /** The server time that the client was drawing. */
  viewMs?: number;
  ignore?: readonly Body[];
  mask?: number;
  /** What the shooter saw. */
  client?: ShotSide & { origin?: Point; direction?: Point };
  /** What the game decided, and the time that it rewound to. */
  server?: ShotSide & { usedMs?: number };
}

/** No call but `close` fails: a bad argument is a warning, and that one record is left out. */
export interface Recorder {
  /** The steps since recording began. */
  readonly tick: number;
  /** The body's id in the capture, once it has been recorded. */
  id(body: Body): number | undefined;
  /** Adds to what is known of a body, a Matter.js part or a planck fixture. */
  describe(thing: object, description: Description): void;
  /** Says that the body's move into the next frame is a jump. */
  teleport(body: Body): void;
  /** Logs any JSON value as an input of the present tick. */
  input(action: unknown): void;
  /** Logs a shot and returns its id, unless it was left out. */
  shot(shot: Shot): number | undefined;
  mark(text: string): void;
  /** Logs a number to plot. It holds until the next of that name. */
  value(name: string, value: number): void;
  /** Gives a Blob if there is no file, as in a browser. Rejects if an error had stopped the recording. */
  close(): Promise<Blob | undefined>;
}

export function recordMatter(engine: MatterEngine, file?: string | null, options?: Options): Recorder;
export function recordPlanck(world: PlanckWorld, file?: string | null, options?: Options): Recorder;

export type GameState = { engine: MatterEngine } | { world: PlanckWorld };

export interface Game<State extends GameState, Action> {
  /** Makes a new game, the same every time. */
  build(): State;
  dispatch(state: State, action: Action, recorder: Recorder): void;
  /** Runs the game's rules and steps its physics exactly once. */
  step(state: State, ms: number, recorder: Recorder): void;
}

export interface Driver<State, Action> {
  readonly state: State;
  readonly recorder: Recorder;
  /** Copies an action, as JSON, for the next step. */
  queue(action: Action): void;
  /** Logs and dispatches the queued actions, then steps once. */
  step(): void;
  /** Takes the steps that this much more time is worth, and returns how many. */
  advance(elapsedMs: number): number;
  close(): Promise<Blob | undefined>;
}

/** Builds a game and records it, at a fixed step. */
export function drive<State extends GameState, Action>(
  game: Game<State, Action>,
  file?: string | null,
  options?: Options,
): Driver<State, Action>;

/** Builds the game again and runs it on the inputs of a `.jsonl` capture, into a second capture. */
export function replay<State extends GameState, Action>(
  game: Game<State, Action>,
  log: string | Blob,
  file?: string | null,
  options?: Pick<Options, "onWarning">,
): Promise<Blob | undefined>;
