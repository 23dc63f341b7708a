/**
 * Chooses the option of a list that has this label or value.
 *
 * @param {Element} list
 * @param {string} text
 * @returns {boolean} false if the element is no list
 */
(list, text) => {
  if (!(list instanceof HTMLSelectElement)) {
    return false;
  }
  const option = [...list.options].find((each) => each.value === text || each.label === text);
  if (option) {
    option.selected = true;
    list.dispatchEvent(new Event("input", { bubbles: true }));
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return true;
};
