// The boxes of a code that is split over several inputs, from this one on. Empty if it is not one.
(/** @type {HTMLInputElement} */ first, /** @type {number} */ count) => {
  const width = first.getBoundingClientRect().width;
  const isBox = (/** @type {HTMLInputElement} */ input) =>
    input.type === first.type &&
    input.form === first.form &&
    (input.maxLength === 1 ||
      (width < 4 * parseFloat(getComputedStyle(first).fontSize) &&
        Math.abs(input.getBoundingClientRect().width - width) < 2));
  let around = first.parentElement;
  for (let up = 0; around && up < 5; up++, around = around.parentElement) {
    const inputs = [...around.querySelectorAll("input")].filter(
      (input) => input.getClientRects().length > 0,
    );
    const row = inputs.slice(inputs.indexOf(first), inputs.indexOf(first) + count);
    if (row.length === count) return row.every(isBox) ? row : [];
  }
  return [];
};
