/**
 * Makes the surveyor of one document. `look` says what the page is, and `control` gives an element
 * that the last look found. No secret is ever passed in or out.
 *
 * @param {import("./login").Parts} parts
 */
(parts) => {
  const words = parts.words();
  const identity = `${performance.timeOrigin}-${Math.random()}`;

  /** @type {Record<string, Element | undefined>} */
  let controls = {};
  /** @type {WeakMap<Element, number>} */
  const presses = new WeakMap();
  /** @type {Set<HTMLInputElement>} */
  const secretFields = new Set();
  let sends = 0;
  let stopped = false;
  let isWatching = false;

  const watch = () => {
    isWatching = true;
    /** @param {Event} event */
    const count = (event) => {
      const path = event.composedPath();
      for (const control of new Set(Object.values(controls))) {
        if (control && event.type === "click" && path.includes(control)) {
          presses.set(control, (presses.get(control) ?? 0) + 1);
          sends += control === controls.submit ? 1 : 0;
        }
      }
      sends += event.type === "submit" ? 1 : 0;
    };
    addEventListener("click", count, true);
    addEventListener("submit", count, true);
    // A form with no method, whose script is missing or late, would put the password in the URL.
    Reflect.get(window, "navigation")?.addEventListener(
      "navigate",
      (/** @type {Event & {destination: {url: string}}} */ event) => {
        const query = new URL(event.destination.url).searchParams;
        if ([...secretFields].some((it) => it.value && query.get(it.name) === it.value)) {
          stopped = true;
          event.preventDefault();
        }
      },
    );
  };

  /** @param {import("./login").Dom} dom */
  const isLoading = (dom) => {
    const refresh = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content");
    const isBare = dom.lines.length <= 3 && !dom.pressable.some(dom.isShown);
    return (
      document.readyState === "loading" ||
      (/url/i.test(refresh ?? "") && parseInt(refresh ?? "") <= 5) ||
      (isBare &&
        dom.lines.length === 0 &&
        !document.querySelector("canvas, iframe, frame, embed")) ||
      (dom.lines.length <= 6 && dom.lines.some((it) => it.length < 60 && words.loading.test(it)))
    );
  };

  /** @type {(dom: import("./login").Dom, text: string) => Element | undefined} */
  const named = (dom, text) => {
    const wanted = text.replace(/\s+/g, " ").trim().toLowerCase();
    const boxes = dom.all.filter(
      (it) =>
        it instanceof HTMLLabelElement && it.control?.matches("[type=checkbox], [type=radio]"),
    );
    const offered = [...dom.pressable, ...boxes, ...dom.homemade()].filter(dom.isShown);
    const found = offered.find((it) => dom.caption(it).toLowerCase() === wanted);
    const box = found instanceof HTMLLabelElement ? found.control : undefined;
    // The middle of a label may be a link to the terms.
    return box && dom.isShown(box) && !dom.coverOf(box) ? box : found;
  };

  /** Whether a form that takes a password has its name field both locked and empty. */
  const isNameLeftOut = (/** @type {Element} */ element) =>
    element === controls.name && controls.password?.matches(":enabled") === true;

  /** @param {import("./login").Order} order */
  const look = ({ username, press, fields, acting, byMail }) => {
    const dom = parts.dom();
    const badSelectors = fields.filter((it) => !CSS.supports(`selector(:is(${it}))`));
    const extras = fields.map((selector) =>
      badSelectors.includes(selector)
        ? undefined
        : dom.all.find((it) => it.matches(selector) && dom.isShown(it)),
    );
    const taken = extras.filter((it) => it !== undefined);
    const step = parts.step(dom, words, taken, byMail);
    const around = parts.surroundings(dom, words, { username, step, presses });
    const factors = parts.factors(dom, words, around);
    const yields =
      step?.kind === "LONE_NAME" && around.kind !== "OTHER" && around.kind !== "PROVIDERS";
    const kind = step && !yields ? step.kind : around.kind;
    const form = (step?.password ?? step?.name ?? step?.code[0] ?? taken[0])?.closest("form");

    controls = {
      ...around.controls,
      ...factors.controls,
      name: step?.name,
      password: step?.password,
      standIn: step?.standIn,
      submit: step
        ? step.submit
        : (form?.querySelector("[type=submit], button:not([type])") ?? undefined),
      ...Object.fromEntries((step?.code ?? []).map((box, place) => [`code${place}`, box])),
      ...Object.fromEntries(extras.map((field, place) => [`field${place}`, field])),
    };
    press.forEach((text, place) => {
      const found = named(dom, text);
      controls[`press${place}`] = found === controls.submit ? undefined : found;
    });
    const found = Object.entries(controls).flatMap(([role, it]) => (it ? [{ role, it }] : []));
    /** @param {(element: Element, role: string) => unknown} test */
    const roles = (test) => found.filter(({ role, it }) => test(it, role)).map(({ role }) => role);
    if (acting && !isWatching) {
      watch();
    }
    if (acting && step?.password) {
      secretFields.add(step.password);
    }

    const lacking = [...(form?.elements ?? [])]
      .filter((it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement)
      .find((it) => it.willValidate && !it.validity.valid && dom.isShown(it));
    const action = controls.submit?.getAttribute("formaction") ?? form?.getAttribute("action");
    const [loaded] = performance.getEntriesByType("navigation");
    const text = dom.lines.join(" ").toLowerCase();
    const opener = controls.opener;
    return JSON.stringify({
      document: identity,
      kind,
      status: Reflect.get(loaded ?? {}, "responseStatus") ?? 0,
      loading: isLoading(dom),
      sparse: around.sparse,
      captcha: around.captcha,
      logout: around.logout,
      logoutInMenu: around.logoutInMenu,
      greets: text.split(/[^\p{L}\p{N}@._-]+|\.(?: |$)/u).includes(username.toLowerCase()),
      asks: dom.all.some(
        (it) =>
          it.matches("input, form button") &&
          dom.isShown(it) &&
          !words.logout.test(dom.caption(it)),
      ),
      heading: dom.headings.split("\n").slice(0, 2).findLast(Boolean)?.slice(0, 80) ?? "",
      controls: roles(() => true),
      filled: roles(
        (it, role) =>
          "value" in it &&
          (role === "name" ? String(it.value).toLowerCase() === username.toLowerCase() : it.value),
      ),
      disabled: roles((it) => it.matches(":disabled, [aria-disabled=true]") && !isNameLeftOut(it)),
      covered: roles((it, role) => {
        const isNext =
          role === "submit" || (!step && role === "opener") || role.startsWith("press");
        return acting && isNext && dom.isShown(it) && dom.coverOf(it);
      }),
      hiddenLink: opener instanceof HTMLAnchorElement && !dom.isShown(opener) ? opener.href : "",
      action:
        action && URL.canParse(action, document.baseURI)
          ? new URL(action, document.baseURI).href
          : "",
      lacking: lacking && !form?.noValidate ? dom.label(lacking).slice(0, 80) || lacking.name : "",
      sends,
      stopped,
      badSelectors,
      elsewhere: factors.elsewhere,
      providers: around.providers.slice(0, 6),
      complaints: around.complaints.slice(0, 10),
      refusals: around.refusals.slice(0, 10),
      lockouts: around.refusals.filter((it) => words.locked.test(it) && !words.refusal.test(it)),
      landmarks: dom.landmarks(true),
      hiddenLandmarks: dom.landmarks(false),
    });
  };

  /** @param {string} role */
  const control = (role) => {
    const found = controls[role];
    if (found instanceof HTMLInputElement && !found.value) {
      // Sites lock an empty field against autofill, or for a keyboard of their own.
      found.readOnly = false;
      found.disabled &&= !isNameLeftOut(found);
    }
    return found ?? null;
  };

  const wipe = () => secretFields.forEach((field) => (field.value = ""));

  return { look, control, wipe };
};
