/**
 * Plays a person behind the fence: logs a text, and adds a button. It answers whether something
 * clicked that button within twice the longest time between Playwright's tries.
 *
 * @param {string} text
 * @returns {Promise<boolean>}
 */
(text) =>
  new Promise((resolve) => {
    console.log(text);
    const button = document.body.appendChild(document.createElement("button"));
    button.textContent = "Pay";
    button.onclick = () => resolve(true);
    setTimeout(() => resolve(false), 1000);
  });
