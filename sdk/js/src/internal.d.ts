// What the recorder needs of an engine and of a platform.

/** Fields as docs/reference/recording-format.md names them. */
export type Fields = Record<string, any>;
export type Pair = [number, number];

export interface JointView {
  /** The engine's object, which gives the joint its identity. */
  key: object;
  /** Null is the world itself. */
  bodies: (object | null)[];
  /** The joints that a gear joins. */
  geared?: object[];
  fields: Fields;
}

/** What an adapter calls around every step. */
export interface StepListeners {
  /** The game has had its turn. It may be called again before the step begins. */
  before(): void;
  /** With the step's length in ms. It also ends a `gameStarts`. */
  after(ms: number): void;
  /** These go around the game's code that runs inside the step, and may move bodies there. */
  gameStarts(): void;
  gameStops(): void;
}

/**
 * Reads one engine, and changes nothing that the game's results depend on. `bodies`, `states`, `stamps` and `joints`
 * are called at every tick, and are most of the cost of recording.
 */
export interface Adapter<Body extends object = any> {
  name: string;
  unitsPerMeter: number;
  yDown: boolean;
  /** Its steps cannot be hooked, so the game must call `frame`. */
  needsFrames?: boolean;
  /** Returns what unhooks them. */
  hook(listeners: StepListeners): () => void;
  /** Reads another world from now on, whose bodies are the same objects as those that they were restored from. */
  follow?(world: object): void;
  /** In an order that is the same in every run. A body is the same object for all its life. The list may be reused. */
  bodies(): readonly Body[];
  /** The object of `bodies` for whatever a caller names a body or one of its shapes by. */
  owner(thing: any): Body;
  /** The same for a shape, where the caller's object is not the one that `shapes` gives to `partOf`. */
  shapeKey?(thing: any): object;
  /** What the `bodyId` option is given, where that is not the object of `bodies`. */
  gameBody?(body: Body): unknown;
  /**
   * Writes seven numbers for each: x, y, angle, vx, vy, spin, and the flags: 1 if asleep, 2 if the velocity is not
   * known. If `isKept`, `out` holds the last frame's, so a body that has not changed may be passed over.
   */
  states(bodies: readonly Body[], out: Float64Array, isKept: boolean): void;
  /**
   * Writes x and y for each, before a step and around the game's code in it, to tell the game's moves from the
   * engine's. It may write NaN for one that the game has not moved since the last frame, or has removed.
   */
  positions?(bodies: readonly Body[], out: Float64Array): void;
  /** In place of `positions`, for an engine that keeps a note of it: how far the latest step itself moved the body. */
  movedByStep?(body: Body): Pair;
  /** Writes a number for each. Its settings and shapes are read only when that changes, or is NaN. */
  stamps(bodies: readonly Body[], out: Float64Array): void;
  settings(body: Body): Fields;
  /** `partOf` gives the hitbox name of a shape. */
  shapes(body: Body, partOf: (thing: object) => string | undefined): Fields[];
  /** One number for all the joints, like a stamp. Without it, they are read at every tick. */
  jointStamp?(isRecorded: (body: Body) => boolean): number;
  joints(isRecorded: (body: Body) => boolean): JointView[];
  /** Gives `add` two bodies and the rest of a row of `contacts`. */
  contacts(add: (a: Body, b: Body, numbers: number[]) => void): void;
}

/** A frame's rows, not yet made into text. Each is its count of numbers, its ids, and those numbers. */
export interface Rows {
  /** Valid only until the sink's `write` returns. An id of NaN is the next of `names`. */
  values: Float64Array;
  idsPerRow: number;
  /** The ids that are strings, as JSON, each followed by a newline. */
  names: string;
}

export type Piece = string | Rows;

export interface Sink {
  /** Takes whole lines. */
  write(pieces: Piece[]): void;
  /** The bytes that it has not been able to pass on yet. */
  queuedBytes?(): number;
  /** It calls this when its page is about to go, and then sends what has been written. */
  onLeave?: () => void;
  close(): Blob | undefined | Promise<undefined>;
}

/** Makes the sink for a path, a URL or null. It throws only for a mistake in `file`. */
export type OpenSink = (file: unknown, warn: Warn) => Sink;

export interface Platform {
  /** The sink may fail on any call, but making it does not. */
  sink(file: string, makesFolder: boolean): Sink;
  read(file: string): AsyncIterable<Uint8Array>;
  isSameFile(a: string, b: string): boolean;
}

export type Warn = (kind: string, message: string) => void;
