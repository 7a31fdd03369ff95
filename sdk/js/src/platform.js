// Binds the public functions to a platform's files.
/** @import { Adapter, Platform } from "./internal.js" */
/** @import * as api from "./api.js" */
import { blobChunks, blobSink } from "./blobs.js";
import { checkGame, Driver, replayInputs } from "./driver.js";
import { readInputLog } from "./input-log.js";
import { matterAdapter } from "./matter.js";
import { checkOptions } from "./options.js";
import { planckAdapter } from "./planck.js";
import { Recorder } from "./recorder.js";

/** @param {any} state */
function adapterOf(state) {
  if (state?.engine?.timing) return matterAdapter(state.engine);
  if (state?.world?.getBodyList) return planckAdapter(state.world);
  throw new TypeError("tickscope: build() must return { engine } for Matter.js or { world } for planck");
}

/**
 * @param {Platform} platform
 * @returns {typeof import("./api.js")}
 */
export function apiOn(platform) {
  /** @type {(adapter: Adapter, file?: string | null, options?: api.Options) => api.Recorder<any>} */
  const record = (adapter, file, options = {}) => {
    checkOptions(options);
    if (file == null) return new Recorder(adapter, blobSink(), options);
    if (typeof file !== "string") throw new TypeError("tickscope: the file must be a path, or null for a Blob");
    if (file.endsWith(".tickrec"))
      throw new TypeError(`tickscope: ${file}: record to a .jsonl file; "tickscope convert" makes a .tickrec of it`);
    return new Recorder(adapter, platform.sink(file, options.peer != null), options);
  };

  return {
    /** @type {(engine: api.MatterEngine, file?: string | null, options?: api.Options) => api.Recorder<any>} */
    recordMatter: (engine, file, options) => record(matterAdapter(engine), file, options),
    /** @type {(world: api.PlanckWorld, file?: string | null, options?: api.Options) => api.Recorder<any>} */
    recordPlanck: (world, file, options) => record(planckAdapter(world), file, options),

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
