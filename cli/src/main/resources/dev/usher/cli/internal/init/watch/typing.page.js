/**
 * Reports what a person puts into each field, so that those values can be told apart in requests.
 *
 * @param {string} binding the name of the function that Java exposes
 */
(binding) => {
  const report = Reflect.get(window, binding);
  /** @param {Event} event */
  const onInput = (event) => {
    const [field] = event.composedPath();
    if (
      field instanceof HTMLInputElement &&
      /^(text|email|tel|number|password)$/.test(field.type)
    ) {
      const all = [...document.querySelectorAll("input")];
      report(field.name || field.id || `#${all.indexOf(field)}`, field.type, field.value);
    }
  };
  addEventListener("input", onInput, true);
};
