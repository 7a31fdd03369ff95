// The whole public surface of the package.

export type Point = { readonly x: number; readonly y: number } | readonly number[];

/** A body of an engine: the engine's own object or handle, never an id of the game's. */
export type Body = object;

/** What `Matter.Engine.create` returns. */
export interface MatterEngine {
  world: object;
  timing: object;
}

export interface PlanckWorld {
  getBodyList(): object | null;
}

export interface RapierWorld {
  bodies: object;
  colliders: object;
}

/** A Phaser scene's `physics.world`. */
export interface ArcadeWorld {
  bodies: object;
  staticBodies: object;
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
  /** Steps a second. By default it comes from an engine's first step, or else is 60. */
  tickHz?: number;
  /** By default 100 for Matter.js and Arcade, and otherwise 1. */
  unitsPerMeter?: number;
  /** By default true for Matter.js and Arcade, and otherwise false. */
  yDown?: boolean;
  policy?: Policy;
  /** Makes this one log of a match, and makes its folder. An engine's recorder needs it for a match's records. */
  peer?: Peer;
  /** False leaves contact points out, which is several times cheaper and smaller. */
  contacts?: boolean;
  /** Makes it a flight recorder: it keeps at least this much in memory, and writes only at `save`. */
  keepSeconds?: number;
  /** What may wait for a collector, 32 MB by default. Beyond it, ticks are left out and show as lost. */
  mostQueuedBytes?: number;
  /** The number of the first frame, 0 by default. Peers that roll back must count the same ticks. */
  firstTick?: number;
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
  /** A hitbox name, such as "head", for one shape of an engine's body, or for all of them. */
  part?: string;
}

/** In its body's frame. A box has its full width and height. `radius` rounds a shape outward. */
export type Shape = (
  | { circle: number }
  | { box: Point; radius?: number }
  | { polygon: readonly Point[]; radius?: number }
  | { capsule: readonly Point[]; radius: number }
  | { edge: readonly Point[] }
  | { chain: readonly Point[]; loop?: boolean }
) & {
  center?: Point;
  angle?: number;
  /** A hitbox name, such as "head". */
  part?: string;
  sensor?: boolean;
  /** The bits that a shot's `mask` is tested against. */
  category?: number;
};

/** A body of a game that has no engine. Any other property is passed over, so an entity may be one as it is. */
export interface PlainBody extends Omit<Description, "part"> {
  /** What every process knows it by. */
  id: Key;
  x: number;
  y: number;
  angle?: number;
  /** Per second. With `vx` and `vy`, the recorder also finds teleports. */
  vx?: number;
  vy?: number;
  spin?: number;
  /** One shape or several. */
  shape?: Shape | readonly Shape[];
  /** By default "dynamic", and "static" for scenery. */
  kind?: "static" | "kinematic" | "dynamic";
  /** The same as a call of `fields` for this body. */
  fields?: object;
}

/** How the calls of `recordGame` name a body. */
export type BodyKey = Key | { readonly id: Key };

export interface ShotSide<B = Body> {
  /** Null is a miss. A match's log may leave it out, or give `hits`. */
  hit?: B | null;
  /** For an attack that may hit several. */
  hits?: readonly B[];
  part?: string;
  /** Where this side had these bodies. */
  poses?: readonly { body: B; position: Point; angle?: number }[];
  /** The hitboxes that this side gave these bodies. */
  shapes?: readonly { body: B; shape: Shape | readonly Shape[] }[];
  /** Bodies that this side did not have at all. */
  absent?: readonly B[];
}

export interface Shot<B = Body> {
  shooter: B;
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
  ignore?: readonly B[];
  mask?: number;
  /** What the shooter saw. */
  client?: ShotSide<B> & { origin?: Point; direction?: Point };
  /** What the game decided, and the time or the tick that it rewound to. */
  server?: ShotSide<B> & { usedMs?: number; usedTick?: number };
}

/** What a client's fire and the server's shot say alike. The shooter, the key and the pellet join the two. */
export interface Attack<B = Body> {
  /** Any value that both sides know, such as the input's sequence number. */
  key: Key;
  shooter: B;
  /** A name to group by. */
  weapon?: string;
  /** One ray of several with the same key, from 0. */
  pellet?: number;
  /** The ray goes on through bodies until a static one stops it. */
  pierce?: boolean;
  /** A swing or a blast, in place of the ray: a shape at `origin`, with its +x along `direction`. */
  shape?: Shape;
  /** The body that flies. It has missed unless a `hit` follows. */
  projectile?: B;
}

/** A shot in the server's log of a match. What it leaves out comes from the client's log and the messages. */
export interface KeyedShot<B = Body> extends Attack<B>, Omit<Shot<B>, "range" | "rttMs" | "interpMs"> {
  /** A ray needs it. */
  range?: number;
  rttMs?: number;
  interpMs?: number;
}

/** A shot that the server would not test. */
export interface RefusedShot<B = Body> extends Attack<B>, Partial<Omit<Shot<B>, "shooter" | "server">> {
  /** With the reason. */
  server: { refused: string };
}

/** A shot as the client fired it, at the world of its latest frame. */
export interface Fire<B = Body> extends Attack<B>, Pick<Shot<B>, "origin" | "direction" | "width" | "ignore" | "mask"> {
  /** A ray needs it. */
  range?: number;
  /** The server time that the client was drawing. By default Tickscope works it out from the poses. */
  viewMs?: number;
  /** What it hit on the screen, or null for a miss. By default Tickscope casts the ray. */
  hit?: B | null;
  hits?: readonly B[];
  part?: string;
  /** By default the `clock` option's time, or else the frame's. */
  timeMs?: number;
}

/** A projectile struck, on this side. */
export interface Hit<B = Body> extends Pick<Attack<B>, "key" | "shooter" | "pellet"> {
  hit: B | null;
  part?: string;
  /** In a log that holds both sides of its shots: it was the shooter's own copy. */
  client?: boolean;
}

/** The two peers, the kind and the key name a message, so both of its ends must give the same. */
export interface Message {
  kind: string;
  key: Key;
  bytes?: number;
  /** By default the `clock` option's time, or else the frame's. */
  timeMs?: number;
}

/** A browser's WebSocket, or one of the `ws` package, which frameworks often type as a plain event emitter. */
export type Socket =
  | { addEventListener(type: "message", listener: (event: any) => void): unknown }
  | { prependListener(type: "message", listener: (...args: any[]) => void): unknown };

/** Undefined, NaN and infinity are logged as null. `T` lets a value whose type is an interface be one. */
export type FieldValues<T = Record<string, unknown>> = object & {
  readonly [Name in keyof T]: number | string | boolean | null | undefined;
};

/** Input number `seq` moved a body that a client predicts. */
export interface Step<B = Body, State = FieldValues> {
  body: B;
  /** Null, on the server, for a step that had no input. */
  seq: number | null;
  /** Any JSON. */
  input?: unknown;
  /** After the step. Its `x` and `y` are the body's position. */
  state: State;
  dtMs?: number;
  /** True when a client steps that input again, after a correction. */
  replay?: boolean;
}

/** In the world. A colour is "#rrggbb". */
export type DrawItem = (
  | { line: readonly Point[] }
  | { arrow: readonly Point[] }
  | { polygon: readonly Point[] }
  | { circle: number; at: Point }
  | { text: string; at: Point }
) & { color?: string };

/** What every recorder has. Only `save` and `close` fail: a bad argument is a warning, and its record is left out. */
export interface RecordCalls<B> {
  /** That of the latest frame. */
  readonly tick: number;
  /** Says that the body's move into the next frame is a jump. */
  teleport(body: B): void;
  /** Logs any JSON value as an input of the present tick. In a rollback game, say whose it is and if it is a guess. */
  input(action: unknown, of?: { player: Key; predicted?: boolean }): void;
  /** Logs a shot and returns its id, unless it was left out. */
  shot(shot: Shot<B> | KeyedShot<B> | RefusedShot<B>): number | undefined;
  /** Logs a client's own shot. */
  fire(fire: Fire<B>): void;
  hit(hit: Hit<B>): void;
  /** Logs a message as it leaves for the peer of that name. */
  send(message: Message & { to: string }): void;
  /** Logs a message as it arrives. */
  receive(message: Message & { from: string }): void;
  /**
   * Logs all that passes through a socket, and returns it. Wrap both ends, as soon as each is made. If the other end's
   * name comes later, give a function that returns it once it is known. `kind` sorts messages by their text or bytes.
   */
  socket<S extends Socket>(
    socket: S,
    peer: string | (() => string | null | undefined),
    kind?: (data: any) => string,
  ): S;
  /** Logs state of the world's, such as the score. Only what has changed is written. */
  fields<T extends FieldValues<T>>(set: T): void;
  /** The same for a body's, such as its health. */
  fields<T extends FieldValues<T>>(body: B, set: T): void;
  /** Logs debug drawing, which shows for this many ticks: 1 by default. */
  draw(layer: string, items: readonly DrawItem[], ticks?: number): void;
  step<T extends FieldValues<T>>(step: Step<B, T>): void;
  /** The client took the server's word on a body as of input `seq`, and holds `state` before any replay. */
  correct<T extends FieldValues<T>>(correction: { body: B; seq: number; state: T }): void;
  /** On the server, something other than a step set a body's state. */
  override<T extends FieldValues<T>>(change: { body: B; state: T; why?: string }): void;
  /** Every input before this tick is final. */
  confirm(tick: number): void;
  /** The game's own checksum of the latest frame. */
  hash(hash: string | number | bigint): void;
  mark(text: string): void;
  /** Logs a number to plot. It holds until the next of that name. */
  value(name: string, value: number): void;
  /** Has a flight recorder write what it holds: to `file`, or else to its own. It gives a Blob if there is no file. */
  save(file?: string | null): Promise<Blob | undefined>;
  /** Gives a Blob if there is no file, as in a browser. Rejects if an error had stopped the recording. */
  close(): Promise<Blob | undefined>;
}

/** Records a physics engine. */
export interface Recorder<Id extends Key = number> extends RecordCalls<Body> {
  /** The body's id in the capture, once it has been recorded. */
  id(body: Body): Id | undefined;
  /** Adds to what is known of a body or of one of its shapes. */
  describe(thing: object, description: Description): void;
  /** Records the world as the next tick, where no step of the engine does so. */
  frame(): void;
  /**
   * Call it once the world has gone back to the frame of this tick. If that made a new world, as Rapier's
   * `World.restoreSnapshot` does, give it.
   */
  rollback(tick: number, world?: object): void;
}

/** Records a game whose physics is its own. */
export interface GameRecorder extends RecordCalls<BodyKey> {
  /**
   * Records the next tick, or the one given. A body that is new spawns, and one that is missing despawns. The first
   * call is tick 0.
   */
  frame(bodies: Iterable<PlainBody> | ReadonlyMap<unknown, PlainBody>, tick?: number): void;
  /** Sets the bodies that are in every frame from the next on, such as walls. They are read only at this call. */
  scenery(bodies: Iterable<PlainBody>): void;
  /** Call it once the game is back at this tick's frame. Give the restored bodies, to have them checked. */
  rollback(tick: number, restored?: Iterable<PlainBody>): void;
}

// `file` is a path, the URL of a `tickscope collect`, or null for a Blob.
export function recordGame(file?: string | null, options?: Options): GameRecorder;
export function recordMatter(engine: MatterEngine, file: string | null, options: OptionsWithIds): Recorder<Key>;
export function recordMatter(engine: MatterEngine, file?: string | null, options?: Options): Recorder;
export function recordPlanck(world: PlanckWorld, file: string | null, options: OptionsWithIds): Recorder<Key>;
export function recordPlanck(world: PlanckWorld, file?: string | null, options?: Options): Recorder;
export function recordRapier(world: RapierWorld, file: string | null, options: OptionsWithIds): Recorder<Key>;
export function recordRapier(world: RapierWorld, file?: string | null, options?: Options): Recorder;
export function recordArcade(world: ArcadeWorld, file: string | null, options: OptionsWithIds): Recorder<Key>;
export function recordArcade(world: ArcadeWorld, file?: string | null, options?: Options): Recorder;
/** `box2d` is the module that box2d3-wasm's factory gives. */
export function recordBox2d(
  box2d: object,
  worldId: object,
  file: string | null,
  options: OptionsWithIds,
): Recorder<Key>;
export function recordBox2d(box2d: object, worldId: object, file?: string | null, options?: Options): Recorder;

export type GameState = { engine: MatterEngine } | { world: PlanckWorld | RapierWorld };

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
