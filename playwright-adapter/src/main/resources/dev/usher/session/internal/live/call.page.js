/**
 * Calls a method of an object that Java holds a handle on.
 *
 * @param {Record<string, (...values: unknown[]) => unknown>} target
 * @param {[string, ...unknown[]]} call
 */
(target, [method, ...values]) => target[method](...values);
