// Watches calls of an object's methods, for engines that have no events to listen to.

/**
 * Puts a prototype between the object and its own. So no other object is affected, and two recorders of one world may
 * stop in either order.
 * @param {any} object
 * @param {Record<string, (call: () => any, args: any[]) => any>} watchers Each makes the call and returns its result.
 * @returns {() => void} What removes them.
 */
export function intercept(object, watchers) {
  const layer = Object.create(Object.getPrototypeOf(object));
  for (const [name, watcher] of Object.entries(watchers)) {
    if (typeof layer[name] !== "function") continue;
    /** @this {unknown} @param {unknown[]} args */
    const value = function (...args) {
      return watcher(() => Object.getPrototypeOf(layer)[name].apply(this, args), args);
    };
    Object.defineProperty(layer, name, { value, writable: true, configurable: true });
  }
  Object.setPrototypeOf(object, layer);
  return () => {
    let above = object;
    while (above && Object.getPrototypeOf(above) !== layer) above = Object.getPrototypeOf(above);
    if (above) Object.setPrototypeOf(above, Object.getPrototypeOf(layer));
  };
}
