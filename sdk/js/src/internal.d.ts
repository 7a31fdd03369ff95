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

/** Reads one engine, and changes nothing in it but its lists of listeners. */
export interface Adapter<Body extends object = any> {
  name: string;
  unitsPerMeter: number;
  yDown: boolean;
  /** Calls these around every step, `after` with the step's length in ms. Returns what unhooks them. */
  hook(before: () => void, after: (ms: number) => void): () => void;
  /** In an order that is the same in every run. */
  bodies(): Body[];
  /** The body that a part or fixture belongs to, or the body itself. */
  owner(thing: any): Body;
  /** x, y, angle, vx, vy, spin, and 1 if asleep or else 0. */
  state(body: Body): number[];
  settings(body: Body): Fields;
  /** `partOf` gives the hitbox name of a part or fixture. */
  shapes(body: Body, partOf: (thing: object) => string | undefined): Fields[];
  joints(isRecorded: (body: Body) => boolean): JointView[];
  /** Gives `add` two bodies and the rest of a row of `contacts`. */
  contacts(add: (a: Body, b: Body, numbers: number[]) => void): void;
}

export interface Sink {
  write(text: string): void;
  close(): Blob | undefined;
}

export interface Platform {
  /** The sink may fail on any call, but making it does not. */
  sink(file: string, makesFolder: boolean): Sink;
  read(file: string): AsyncIterable<Uint8Array>;
  isSameFile(a: string, b: string): boolean;
}

export type Warn = (kind: string, message: string) => void;
