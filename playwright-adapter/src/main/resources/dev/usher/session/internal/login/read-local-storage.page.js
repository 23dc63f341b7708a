/**
 * Reads one localStorage item.
 *
 * @param {{origin: string, name: string}} order
 * @returns {{value?: string}} nothing if it is not there
 */
({ origin, name }) => {
  const value = location.origin === origin ? localStorage.getItem(name) : null;
  return value === null ? {} : { value };
};
