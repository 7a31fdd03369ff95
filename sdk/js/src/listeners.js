// Hooks a step in Matter.js or planck, which both keep a list of listeners for each event's name.

/**
 * Listens to the events before and after a step, behind the game's own listeners so as to see what they did.
 * @param {() => Record<string, Function[]>} lists The engine's listeners.
 * @param {[string, string]} names
 * @param {() => void} before
 * @param {(argument: any) => void} after
 * @returns {() => void} What unhooks them.
 */
export function hookLast(lists, [beforeName, afterName], before, after) {
  let isHooked = true;

  // It makes a new list: were one shortened while the engine goes through it, a listener would miss its turn.
  /** @type {(name: string, listener: Function) => void} */
  const place = (name, listener) => {
    const others = (lists()[name] ?? []).filter((other) => other !== listener);
    lists()[name] = isHooked ? [...others, listener] : others;
  };
  const placeBoth = () => {
    place(beforeName, onBefore);
    place(afterName, onAfter);
  };
  const onBefore = () => {
    placeBoth();
    if (isHooked) before();
  };
  /** @param {unknown} argument */
  const onAfter = (argument) => {
    placeBoth();
    if (isHooked) after(argument);
  };

  placeBoth();
  return () => {
    isHooked = false;
    placeBoth();
  };
}
