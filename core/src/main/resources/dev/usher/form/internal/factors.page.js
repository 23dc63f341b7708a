/**
 * Finds the ways in that are not a password: a passkey, a mail, and another device.
 *
 * @param {import("./login").Dom} dom
 * @param {import("./login").Words} words
 * @param {import("./login").Surroundings} around
 * @returns {import("./login").Factors}
 */
(dom, words, { sparse, logout }) => {
  const shown = dom.pressable.slice(0, 600).filter(dom.isShown);
  const captions = new Map(shown.map((it) => [it, dom.caption(it)]));
  /** @param {(caption: string, element: Element) => unknown} test */
  const offered = (test) =>
    [...captions].find(([it, says]) => says.length < 60 && test(says, it))?.[0];
  const known = new Set(captions.values());
  const prose = dom.lines.slice(0, 30).filter((line) => !known.has(line));
  /** @param {RegExp} topic */
  const told = (topic) =>
    sparse && !logout ? prose.find((line) => line.length < 300 && topic.test(line)) : undefined;
  const blanks = dom.all.filter(
    (it) =>
      it instanceof HTMLInputElement &&
      /^(text|email|tel|number|password)$/.test(it.type) &&
      !it.value &&
      dom.isShown(it),
  );
  const isButton = (/** @type {Element} */ it) =>
    !it.matches("a[href]:not([role=button], [class*=btn], [class*=button])");

  /** @param {string} says */
  const adds = (says) => words.enrol.test(says) || words.register.test(says);
  const modal = dom.all.findLast(
    (it) => it.matches("dialog:modal, [aria-modal=true]") && dom.isShown(it),
  );
  const topic =
    modal instanceof HTMLElement
      ? modal.innerText
      : `${dom.headings} ${prose.slice(0, 5).join(" ")}`;
  /** @param {Element} it */
  const isInFront = (it) => !modal || dom.holds(modal, it);
  const enrol =
    offered((says, it) => words.passkey.test(says) && adds(says) && isInFront(it)) ??
    (sparse && words.passkey.test(topic)
      ? offered(
          (says, it) =>
            isButton(it) &&
            isInFront(it) &&
            (adds(says) || words.go.test(says) || /^save$/i.test(says)) &&
            !words.aside.test(says),
        )
      : undefined);
  const beside = enrol && (enrol.closest("form") ?? modal ?? dom.ancestors(enrol)[sparse ? 2 : 1]);
  const keyName = dom.all.find(
    (it) =>
      it.matches("input:is([type=text], :not([type]))") &&
      beside &&
      dom.holds(beside, it) &&
      dom.isShown(it),
  );

  const pushed = blanks.length === 0 ? told(words.push) : undefined;
  const mailed = told(words.sent);
  return {
    controls: {
      passkey: offered(
        (says) => words.passkey.test(says) && !adds(says) && !words.aside.test(says),
      ),
      byMail: offered((says) => words.byMail.test(says) && !words.aside.test(says)),
      onward:
        sparse && !logout && blanks.length === 0
          ? offered((says, it) => isButton(it) && (words.login.test(says) || words.go.test(says)))
          : undefined,
      enrol,
      keyName,
    },
    elsewhere: {
      keyed: told(words.passkey) !== undefined,
      mailed: mailed !== undefined && pushed === undefined,
      pushed: pushed !== undefined,
      fromApp: told(words.authenticator) !== undefined,
      note: pushed ?? mailed ?? told(words.anyCode) ?? "",
      number:
        (pushed &&
          (prose.find((line) => /^\d{1,6}$/.test(line)) ??
            /\b(?:tap|number|select|enter) (\d{1,6})\b/i.exec(prose.join("\n"))?.[1])) ??
        "",
    },
  };
};
