/**
 * Clears the hit-target interceptor of Playwright's injected script.
 *
 * @param {Record<string, unknown>[]} objects every object of Playwright's script world
 */
(objects) => {
  for (const object of objects) {
    if (Object.hasOwn(object, "_hitTargetInterceptor")) object._hitTargetInterceptor = undefined;
  }
};
