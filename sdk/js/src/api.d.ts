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
  /** Hitbox names, best first. Of those that a ray passes through on the body that it hits, the best counts. */
  parts?: readonly string[];
}

/** A whole number or a string. `"7"` is not `7`. */
export type Key = number | string;

/** One process of a match. */
export interface Peer {
  /** What the other logs call it in their messages. */
  name: string;
  /** "peer" is for lockstep and rollback, where all count the same ticks. */
  role: "server" | "client" | "peer";
}

export interface Options {
  /** The game's own clock, in ms, to stamp frames, shots and messages with. By default time is counted in ticks. */
  clock?: () => number;
  /** Steps a second. A recorder takes it from the first step by default, and a driver uses 60. */
  tickHz?: number;
  /** By default 100 for Matter.js and 1 for planck. */
  unitsPerMeter?: number;
  /** By default true for Matter.js and false for planck. */
  yDown?: boolean;
  policy?: Policy;
  /** Makes this one log of a match, and makes its folder. `send`, `receive`, `fire` and `fields` need it. */
  peer?: Peer;
  /** Gets each kind of warning once. By default `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface OptionsWithIds extends Options {
  peer: Peer;
  /** The id by which every process knows this body, or none if only this one has it. Asked once for each body. */
  bodyId: (body: any) => Key | null | undefined;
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

/** What a client's fire and the server's shot say alike. The shooter, the key and the pellet join the two. */
export interface Attack {
  /** Any value that both sides know, such as the input's sequence number. */
  key: Key;
  shooter: Body;
  /** A name to group by. */
  weapon?: string;
  /** One ray of several with the same key, from 0. */
  pellet?: number;
}

/** A shot in the server's log of a match. What it leaves out comes from the client's log and the messages. */
export interface KeyedShot extends Attack, Omit<Shot, "rttMs" | "interpMs"> {
  rttMs?: number;
  interpMs?: number;
}

/** A shot that the server would not test. */
export interface RefusedShot extends Attack, Partial<Omit<Shot, "shooter" | "server">> {
  /** With the reason. */
  server: { refused: string };
}

/** A shot as the client fired it, at the world of its latest frame. */
export interface Fire extends Attack, Pick<Shot, "origin" | "direction" | "range" | "width" | "ignore" | "mask"> {
  /** The server time that the client was drawing. By default Tickscope works it out from the poses. */
  viewMs?: number;
  /** What it hit on the screen, or null for a miss. By default Tickscope casts the ray. */
  hit?: Body | null;
  part?: string;
  /** By default the `clock` option's time, or else the frame's. */
  timeMs?: number;
}

/** The two peers, the kind and the key name a message, so both of its ends must give the same. */
export interface Message {
  kind: string;
  key: Key;
  bytes?: number;
  /** By default the `clock` option's time, or else the frame's. */
  timeMs?: number;
}

/** Undefined, NaN and infinity are logged as null. */
export type FieldValues = Readonly<Record<string, number | string | boolean | null | undefined>>;

/** No call but `close` fails: a bad argument is a warning, and that one record is left out. */
export interface Recorder<Id extends Key = number> {
  /** The steps since recording began. */
  readonly tick: number;
  /** The body's id in the capture, once it has been recorded. */
  id(body: Body): Id | undefined;
  /** Adds to what is known of a body, a Matter.js part or a planck fixture. */
  describe(thing: object, description: Description): void;
  /** Says that the body's move into the next frame is a jump. */
  teleport(body: Body): void;
  /** Logs any JSON value as an input of the present tick. */
  input(action: unknown): void;
  /** Logs a shot and returns its id, unless it was left out. */
  shot(shot: Shot | KeyedShot | RefusedShot): number | undefined;
  /** Logs a client's own shot. */
  fire(fire: Fire): void;
  /** Logs a message as it leaves for the peer of that name. */
  send(message: Message & { to: string }): void;
  /** Logs a message as it arrives. */
  receive(message: Message & { from: string }): void;
  /** Logs state of the world's, such as the score. Only what has changed is written. */
  fields(set: FieldValues): void;
  /** The same for a body's, such as its health. */
  fields(body: Body, set: FieldValues): void;
  /** Records the world as the next tick, for a client that places its bodies and does not step the engine. */
  frame(): void;
  mark(text: string): void;
  /** Logs a number to plot. It holds until the next of that name. */
  value(name: string, value: number): void;
  /** Gives a Blob if there is no file, as in a browser. Rejects if an error had stopped the recording. */
  close(): Promise<Blob | undefined>;
}

export function recordMatter(engine: MatterEngine, file: string | null, options: OptionsWithIds): Recorder<Key>;
export function recordMatter(engine: MatterEngine, file?: string | null, options?: Options): Recorder;
export function recordPlanck(world: PlanckWorld, file: string | null, options: OptionsWithIds): Recorder<Key>;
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
  options?: Options | OptionsWithIds,
): Driver<State, Action>;

/** Builds the game again and runs it on the inputs of a `.jsonl` capture, into a second capture. */
export function replay<State extends GameState, Action>(
  game: Game<State, Action>,
  log: string | Blob,
  file?: string | null,
  options?: Partial<Pick<OptionsWithIds, "onWarning" | "bodyId">>,
): Promise<Blob | undefined>;
