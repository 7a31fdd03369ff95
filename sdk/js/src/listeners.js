// Hooks a step in Matter.js or planck, which both keep a list of listeners for each event's name.
/** @import { StepListeners } from "./internal.js" */

/** @typedef {Record<string, Function[]>} Lists */

/**
 * Until the step ends, puts `first` before the game's listeners to an event, and `last` after them.
 * @typedef {(lists: Lists, name: string, first: () => void, last?: () => void) => void} Surround
 */

/**
 * Listens to the events before and after a step, behind the game's own listeners so as to see what they did.
 * @param {() => Lists} lists The engine's listeners.
 * @param {[string, string]} names
 * @param {StepListeners} listeners `after` is given the event's argument.
 * @param {(surround: Surround) => void} watchStep Called as a step begins, to watch the game's code that runs in it.
 * @returns {() => void} What unhooks them.
 */
export function hookLast(lists, [beforeName, afterName], { before, after, gameStarts }, watchStep) {
  let isHooked = true;
  /** @type {Parameters<Surround>[]} */
  let surrounded = [];

  // These make new lists: were one shortened while the engine goes through it, a listener would miss its turn.
  /** @type {(name: string, listener: Function) => void} */
  const place = (name, listener) => {
    const others = (lists()[name] ?? []).filter((other) => other !== listener);
    lists()[name] = isHooked ? [...others, listener] : others;
  };
  /** @type {Surround} */
  const surround = (owner, name, first, last) => {
    owner[name] = [first, ...(owner[name] ?? []), ...(last ? [last] : [])];
    surrounded.push([owner, name, first, last]);
  };
  const tidy = () => {
    for (const [owner, name, first, last] of surrounded)
      owner[name] &&= owner[name].filter((other) => other !== first && other !== last);
    surrounded = [];
    place(beforeName, onBefore);
    place(afterName, onAfter);
  };

  const beginStep = () => {
    tidy();
    if (!isHooked) return;
    before();
    if (lists()[afterName].length > 1) surround(lists(), afterName, gameStarts);
    watchStep(surround);
  };
  const onBefore = () => {
    const running = lists()[beforeName];
    beginStep();
    // A listener that the game has added since the last step is still to run, so the step begins again after it.
    if (running && running.at(-1) !== onBefore) running.push(beginStep);
  };
  /** @param {any} argument */
  const onAfter = (argument) => {
    tidy();
    if (isHooked) after(argument);
  };

  tidy();
  return () => {
    isHooked = false;
    tidy();
  };
}
