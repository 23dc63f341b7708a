/**
 * Reads all but the fields: the way to the form, what lies over it, what the page complains of, and
 * the pages between a password and the app.
 *
 * @param {import("./login").Dom} dom
 * @param {import("./login").Words} words
 * @param {{username: string, step?: import("./login").Step, presses: WeakMap<Element, number>}} page
 * @returns {import("./login").Surroundings}
 */
(dom, words, { username, step, presses }) => {
  const SPARSE = 12;
  const WIDGET = ".g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, [data-sitekey]";
  const CHALLENGE = /recaptcha\/.*(anchor|bframe)|hcaptcha|challenges\.cloudflare|arkose|captcha/i;
  const TROUBLE = /error|danger|invalid|fail/i;

  const shown = dom.pressable.filter(dom.isShown).slice(0, 600);
  const captions = new Map(shown.map((element) => [element, dom.caption(element)]));
  /** @param {Element} element */
  const says = (element) => captions.get(element) ?? dom.caption(element);
  /** @type {(topic: RegExp, among: Element[]) => Element | undefined} */
  const saying = (topic, among) => among.find((it) => says(it).length < 50 && topic.test(says(it)));
  /** @param {Element} element */
  const textOf = (element) => (element instanceof HTMLElement ? element.innerText : "").trim();

  /** @param {Element} element */
  const layerOf = (element) =>
    [element, ...dom.ancestors(element)].findLast(
      (at) =>
        at.matches("dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]") ||
        getComputedStyle(at).position === "fixed",
    );

  /** @param {Element} button */
  const isAboutCookies = (button) =>
    words.cookies.test(says(button)) ||
    dom
      .ancestors(button)
      .slice(0, 5)
      .some(
        (at) =>
          (window !== top || !at.matches("html, body")) &&
          !at.querySelector("h1, input[type=password]") &&
          words.cookies.test(`${dom.naming(at)} ${textOf(at).slice(0, 1500)}`),
      );

  /** Closes a notice. Only cookies are ever accepted, and only where they cannot be declined. */
  const dismissal = () => {
    const form = step?.password ?? step?.name ?? step?.code[0];
    const onNotice = shown
      .filter((it) => [words.decline, words.accept, words.go].some((topic) => saying(topic, [it])))
      .filter((it) => !presses.has(it) && it !== step?.submit)
      .filter((it) => {
        const layer = layerOf(it);
        return layer ? !(form && dom.holds(layer, form)) : isAboutCookies(it);
      });
    const cookies = onNotice.filter(isAboutCookies);
    return (
      saying(words.decline, cookies) ??
      cookies[0] ??
      saying(/^ok(ay)?$/i, onNotice) ??
      onNotice.find(
        (it) =>
          words.decline.test(says(it)) &&
          !words.consent.test(textOf(layerOf(it) ?? it).slice(0, 600)),
      )
    );
  };

  /** @param {Element} element */
  const isChallenge = (element) => {
    if (element instanceof HTMLIFrameElement) {
      const source = `${element.src} ${element.title}`;
      return CHALLENGE.test(source) && !/invisible/.test(source) && dom.isShown(element);
    }
    if (element.matches(WIDGET)) {
      return !element.matches("button, input, [data-size=invisible]") && element.checkVisibility();
    }
    if (!element.matches("input:not([type=hidden], [type=submit]), img, canvas")) {
      return false;
    }
    const beside = element.matches("input") ? dom.label(element) : element.getAttribute("alt");
    const source = element.getAttribute("src")?.slice(0, 200);
    return words.captcha.test(`${dom.naming(element)} ${beside} ${source}`) && dom.isShown(element);
  };
  const isSolved = dom.all.some(
    (it) =>
      it.matches("[name$=captcha-response], [name$=turnstile-response]") &&
      "value" in it &&
      it.value,
  );
  const within = step && (step.password ?? step.name ?? step.code[0])?.form;
  const captcha =
    !isSolved &&
    dom.all.some(
      (it) =>
        isChallenge(it) &&
        !it.closest(".grecaptcha-badge") &&
        // The CAPTCHA of a sign-up or comment form is not the login's.
        (!within || (it.closest("form") ?? within) === within),
    );

  /** @param {Element} element */
  const isProvider = (element) =>
    says(element).length < 50 &&
    words.provider.test(says(element)) &&
    !words.ownMeans.test(says(element)) &&
    (words.login.test(says(element)) || words.go.test(says(element)));

  /** 3 says "Log in" and little else, 2 mentions it, and 1 only leads there. */
  const openerRank = (/** @type {Element} */ element) => {
    const caption = says(element);
    const href = element.getAttribute("href") ?? "";
    if (
      words.aside.test(caption) ||
      words.logout.test(`${caption} ${href}`) ||
      isProvider(element)
    ) {
      return 0;
    }
    if (
      element.matches("[type=submit]") &&
      element.closest("form")?.querySelector("[type=password]")
    ) {
      return 0;
    }
    const isShown = captions.has(element) || dom.homemade().includes(element);
    if (isShown && caption.length < 40 && words.login.test(caption)) {
      const rest = caption.replace(words.login, "").replace(words.register, "");
      return rest.replace(/\P{L}/gu, "").length <= 4 ? 3 : 2;
    }
    if (isShown && words.provider.test(caption) && words.ownMeans.test(caption)) {
      return caption.length < 40 ? 2 : 0;
    }
    const leads = words.login.test(`${href.slice(0, 200)} ${isShown ? dom.naming(element) : ""}`);
    if (leads && (isShown || /^[^#]/.test(href))) {
      return 1;
    }
    return isShown && caption.length < 20 && words.account.test(caption) ? 0.5 : 0;
  };
  const openers = (step?.password ? [] : [...dom.pressable.slice(0, 1500), ...dom.homemade()])
    .map((element) => ({ element, rank: openerRank(element), tries: presses.get(element) ?? 0 }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank);
  // A second press is for a page whose script was not ready for the first.
  const opener =
    openers.find((it) => it.tries === 0 && it.rank >= 2) ??
    openers.find((it) => it.tries === 1 && it.rank === 3) ??
    openers.find((it) => it.tries === 0);

  const untried = step?.password ? [] : shown.filter((it) => !presses.has(it));
  /** What may unfold to show a form, or the way to one. */
  const menu = untried.find((it) =>
    it.matches("summary")
      ? it.parentElement?.querySelector("[type=password]")
      : !it.matches("a[href]:not([href='#']), form *") &&
        /menu|avatar|hamburger/i.test(
          `${it.getAttribute("aria-label")} ${says(it)} ${dom.naming(it)}`,
        ),
  );
  const usePassword = untried.find(
    (it) =>
      says(it).length < 40 &&
      words.password.test(says(it)) &&
      ![words.aside, words.save, words.newPassword].some((topic) => topic.test(says(it))),
  );

  /** @param {Element} element */
  const logsOut = (element) =>
    says(element).length < 40 &&
    words.logout.test(
      `${says(element)} ${element.getAttribute("href")?.slice(0, 200)} ${dom.naming(element)}`,
    );
  const logout = shown.some(logsOut);

  const modal = dom.all.findLast(
    (it) => it.matches("dialog:modal, [aria-modal=true], [role=alertdialog]") && dom.isShown(it),
  );
  const offered = (modal ? shown.filter((it) => dom.holds(modal, it)) : shown).filter(
    (it) => !it.closest("footer, nav, [role=menu], [role=contentinfo]"),
  );
  const sparse = modal !== undefined || (offered.length <= SPARSE && shown.length <= 3 * SPARSE);
  const prose = (modal ? textOf(modal).split("\n") : dom.lines).filter(
    (line) => !offered.some((it) => it.matches("a") && says(it) === line),
  );
  const topic = modal ? textOf(modal).slice(0, 300) : `${dom.headings}\n${prose[0] ?? ""}`;
  const choices = offered.filter((it) => !it.matches("a[href]:not([role=button], [class*=btn])"));

  const asksConsent = () => {
    const text = prose.slice(0, 40).join("\n");
    const accept = saying(words.accept, choices) ?? saying(words.yes, choices);
    const onward = accept ?? saying(words.go, choices);
    return (
      onward !== undefined &&
      !isAboutCookies(onward) &&
      (words.consent.test(topic) || (accept !== undefined && !logout && words.consent.test(text)))
    );
  };

  const tile = () => {
    const wanted = username.toLowerCase();
    /** @param {Element} element */
    const names = (element) =>
      textOf(element)
        .toLowerCase()
        .split(/[\s()<>,]+/)
        .includes(wanted);
    return (
      shown.find(names) ??
      dom.all.findLast(
        (it) => dom.isShown(it) && getComputedStyle(it).cursor === "pointer" && names(it),
      )
    );
  };
  const otherAccount = saying(words.otherAccount, shown);
  const isPicker = sparse && (words.picker.test(topic) || (otherAccount !== undefined && !logout));
  const stay =
    sparse && words.stay.test(prose.slice(0, 8).join("\n"))
      ? (saying(words.yes, choices) ?? saying(words.go, choices))
      : undefined;
  const providers = shown.filter(isProvider).map(says);

  /** @returns {import("./login").Kind} */
  const kind = () => {
    /** @type {[import("./login").Kind, () => unknown][]} */
    const tests = [
      ["CAPTCHA", () => captcha && sparse && !logout],
      ["STAY", () => stay],
      ["CONSENT", () => sparse && asksConsent()],
      ["PICKER", () => isPicker],
      ["DEVICE", () => sparse && words.device.test(topic)],
      ["OPENER", () => openers[0]?.rank === 3 && !logout],
      ["PROVIDERS", () => providers.some((it) => words.login.test(it) || sparse) && !logout],
    ];
    return tests.find(([, holds]) => holds())?.[0] ?? "OTHER";
  };

  const troubles = dom.all
    .filter((it) => TROUBLE.test(`${it.getAttribute("class")} ${it.id}`))
    .filter(
      (it) => !it.matches("html, body, label, input, button, a") && !it.querySelector("input"),
    )
    .slice(0, 50)
    .filter(dom.isShown)
    .map((it) => textOf(it).replace(/\s+/g, " "));
  const refusals = dom.lines
    .slice(0, 200)
    .filter((line) => line.length < 300 && (words.refusal.test(line) || words.locked.test(line)));

  return {
    kind: kind(),
    captcha,
    logout,
    logoutInMenu: !logout && dom.pressable.slice(0, 600).some(logsOut),
    sparse,
    providers,
    refusals,
    complaints: [...new Set([...refusals, ...troubles])].filter((it) => it && it.length < 300),
    controls: {
      opener: opener?.element,
      menu,
      usePassword: step?.name ? undefined : usePassword,
      dismiss: dismissal(),
      account: isPicker ? (tile() ?? otherAccount) : undefined,
      stay,
    },
  };
};
