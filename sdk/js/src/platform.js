// Binds the public functions to a platform's files.
/** @import { Adapter, OpenSink, Platform } from "./internal.js" */
/** @import * as api from "./api.js" */
import { arcadeAdapter } from "./arcade.js";
import { blobChunks, blobSink } from "./blobs.js";
import { box2dAdapter } from "./box2d.js";
import { CollectorSink, isUrl } from "./collector.js";
import { checkGame, Driver, replayInputs } from "./driver.js";
import { EngineRecorder } from "./engine-recorder.js";
import { GameRecorder } from "./game-recorder.js";
import { readInputLog } from "./input-log.js";
import { matterAdapter } from "./matter.js";
import { checkOptions } from "./options.js";
import { planckAdapter } from "./planck.js";
import { rapierAdapter } from "./rapier.js";

/** @param {any} state */
function adapterOf(state) {
  if (state?.engine?.timing) return matterAdapter(state.engine);
  if (state?.world?.getBodyList) return planckAdapter(state.world);
  if (state?.world?.colliders) return rapierAdapter(state.world);
  throw new TypeError("tickscope: build() must return { engine } for Matter.js, or { world } for planck or Rapier");
}

/** @type {(file: unknown) => asserts file is string | null | undefined} */
function checkFile(file) {
  if (file == null) return;
  if (typeof file !== "string") throw new TypeError("tickscope: the file must be a path, a URL, or null for a Blob");
  if (file.endsWith(".tickrec"))
    throw new TypeError(`tickscope: ${file}: record to a .jsonl file; "tickscope convert" makes a .tickrec of it`);
  if (/^(localhost|[\d.]+):\d+(\/|$)|^wss?:\/\//i.test(file))
    throw new TypeError(`tickscope: ${file}: a collector's URL starts with http://`);
}

/**
 * @param {Platform} platform
 * @returns {typeof import("./api.js")}
 */
export function apiOn(platform) {
  /** @type {(file: unknown, options: api.Options) => OpenSink} */
  const opener = (file, options) => {
    checkFile(file);
    const { peer } = checkOptions(options);
    return (target, warn) => {
      checkFile(target);
      if (target == null) return blobSink();
      return isUrl(target)
        ? new CollectorSink(target, peer?.name ?? "game", warn)
        : platform.sink(target, peer != null);
    };
  };

  /** @type {(adapter: Adapter, file?: string | null, options?: api.Options) => api.Recorder<any>} */
  const record = (adapter, file, options = {}) => new EngineRecorder(adapter, opener(file, options), file, options);

  /** @typedef {(world: object, file?: string | null, options?: api.Options) => api.Recorder<any>} RecordWorld */
  /** @type {(adapter: (world: any) => Adapter) => RecordWorld} */
  const recorderOf = (adapter) => (world, file, options) => record(adapter(world), file, options);

  return {
    recordGame: (file, options = {}) => new GameRecorder(opener(file, options), file, options),
    recordMatter: recorderOf(matterAdapter),
    recordPlanck: recorderOf(planckAdapter),
    recordRapier: recorderOf(rapierAdapter),
    recordArcade: recorderOf(arcadeAdapter),
    /** @type {(box2d: object, worldId: object, file?: string | null, options?: api.Options) => api.Recorder<any>} */
    recordBox2d: (box2d, worldId, file, options) => record(box2dAdapter(box2d, worldId), file, options),

    drive(game, file, options) {
      checkGame(game);
      const tickHz = options?.tickHz ?? 60;
      const state = game.build();
      return new Driver(game, state, record(adapterOf(state), file, { ...options, tickHz }), tickHz);
    },

    async replay(game, log, file, options) {
      checkGame(game);
      const isPath = typeof log === "string";
      if (!isPath && typeof log?.stream !== "function")
        throw new TypeError("tickscope: the log must be a path or a Blob");
      if (isPath && typeof file === "string" && platform.isSameFile(log, file))
        throw new Error(`tickscope: ${file} is the log itself; replay into another file`);
      const inputs = await readInputLog(isPath ? platform.read(log) : blobChunks(log), isPath ? log : "the log");
      const state = game.build();
      const recorder = record(adapterOf(state), file, { ...options, ...inputs.options });
      try {
        replayInputs(new Driver(game, state, recorder, inputs.options.tickHz), inputs);
      } catch (error) {
        // Keep the ticks that led up to the game's error, and report that error above any other.
        await recorder.close().catch(() => {});
        throw error;
      }
      return recorder.close();
    },
  };
}
