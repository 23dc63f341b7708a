/**
 * Reads the document as a person sees it, through open shadow roots. The answers hold until the page
 * next runs.
 *
 * @returns {import("./login").Dom}
 */
() => {
  const PRESSABLE = `a, button, summary, [role=button], [role=link], [role=tab], [role=menuitem],
    [role=option], [onclick], input[type=submit i], input[type=button i], input[type=image i]`;
  const MAX_LANDMARKS = 300;
  const NAMING = ["name", "id", "data-testid", "formcontrolname", "ng-model"];

  /** @type {Element[]} */
  const all = [];
  /** @param {ParentNode} root */
  const gather = (root) => {
    for (const element of root.querySelectorAll("*")) {
      all.push(element);
      if (element.shadowRoot) {
        gather(element.shadowRoot);
      }
    }
  };
  gather(document);
  const places = new Map(all.map((element, place) => [element, place]));

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

  /** @param {Element} element */
  const hostOf = (element) => {
    const root = element.getRootNode();
    return root instanceof ShadowRoot ? root.host : undefined;
  };

  /** @param {Element} element */
  const ancestors = (element) => {
    const found = [];
    for (
      let at = element.parentElement ?? hostOf(element);
      at;
      at = at.parentElement ?? hostOf(at)
    ) {
      found.push(at);
    }
    return found;
  };

  /** @type {import("./login").Dom["holds"]} */
  const holds = (outer, inner) =>
    outer.contains(inner) || (hostOf(inner) !== undefined && ancestors(inner).includes(outer));

  /**
   * Whether a collapsed panel, or the window of a row of slides, cuts a field off.
   * @param {Element} element
   * @param {DOMRect} box
   */
  const isClipped = (element, box) => {
    for (const at of [element, ...ancestors(element)]) {
      const style = getComputedStyle(at);
      if (/^rect\((0|1)px, (0|1)px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) {
        return true;
      }
      if (at !== element && !at.matches("html, body") && /hidden|clip/.test(style.overflowX)) {
        const window = at.getBoundingClientRect();
        if (window.height < 2 || box.left >= window.right || box.right <= window.left) {
          return true;
        }
      }
      // What is taken out of the flow may escape the boxes around it.
      if (style.position === "fixed" || style.position === "absolute") {
        return false;
      }
    }
    return false;
  };

  /** @type {Map<Element, boolean>} */
  const shown = new Map();
  /** @param {Element} element */
  const measure = (element) => {
    // A code's drawn boxes, or a styled checkbox, often lie over a real field that is transparent.
    const opacity = !element.matches("[autocomplete=one-time-code], [type=checkbox]");
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: opacity })) {
      return false;
    }
    const box = element.getBoundingClientRect();
    const { scrollWidth, dir } = document.documentElement;
    const left = dir === "rtl" ? innerWidth - scrollWidth : 0;
    return (
      box.width > 2 &&
      box.height > 2 &&
      box.right + scrollX > left &&
      box.left + scrollX < Math.max(scrollWidth, innerWidth) &&
      (box.bottom + scrollY > 0 || ancestors(element).some((at) => at.scrollTop > 0)) &&
      !(element instanceof HTMLInputElement && isClipped(element, box))
    );
  };
  /** @param {Element} element */
  const isShown = (element) => {
    if (!shown.has(element)) {
      shown.set(element, measure(element));
    }
    return shown.get(element) === true;
  };

  /** @param {Element} element */
  const coverOf = (element) => {
    const topmost = () => {
      const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      let top = document.elementFromPoint(x, y);
      for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top;) {
        top = inner;
      }
      return top;
    };
    /** @param {Element | null} top */
    const isItself = (top) =>
      top !== null && (holds(element, top) || (hostOf(element) && holds(top, element)));
    if (isItself(topmost())) {
      return undefined;
    }
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const top = topmost();
    return isItself(top) ? undefined : (top ?? undefined);
  };

  /** @param {Element | undefined} element */
  const textOf = (element) =>
    tidy(element instanceof HTMLElement ? element.innerText : element?.textContent);

  /** @param {Element} element */
  const caption = (element) =>
    tidy(
      (element instanceof HTMLInputElement ? element.value : textOf(element)) ||
        element.getAttribute("aria-label") ||
        (element.querySelector("slot") && textOf(hostOf(element))) ||
        element.getAttribute("title") ||
        element.getAttribute("alt") ||
        element.querySelector("[alt]")?.getAttribute("alt"),
    );

  /** @param {Element} element */
  const naming = (element) =>
    [element, hostOf(element)]
      .flatMap((each) => NAMING.map((attribute) => each?.getAttribute(attribute) ?? ""))
      // In `ctl00$Login$Company` and `login[company]`, only the last part is about the field.
      .map((value) => value.replace(/^.*[$:[](?=\D)/, ""))
      .join(" ")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_\]-]/g, " ");

  /** @param {Element} field */
  const textBefore = (field) => {
    for (const at of [field, ...ancestors(field).slice(0, 3)]) {
      for (let node = at.previousSibling; node; node = node.previousSibling) {
        if (node instanceof Element && (node.matches("input") || node.querySelector("input"))) {
          return "";
        }
        const text = node instanceof Comment ? "" : tidy(node.textContent);
        if (text) {
          return text.length < 60 ? text : "";
        }
      }
    }
    return "";
  };

  /** @param {Element} field */
  const label = (field) => {
    const root = /** @type {Document | ShadowRoot} */ (field.getRootNode());
    const labels = [
      ...((field instanceof HTMLInputElement && field.labels) || []),
      ...tidy(field.getAttribute("aria-labelledby"))
        .split(" ")
        .map((id) => root.getElementById(id)),
    ];
    const stated = [
      ...labels.map((each) => each?.textContent),
      ...["aria-label", "placeholder", "title"].map((attribute) => field.getAttribute(attribute)),
      hostOf(field)?.getAttribute("label"),
    ];
    return [...new Set(stated.map(tidy).filter(Boolean))].join(" ") || textBefore(field);
  };

  const roots = all.flatMap((element) => [...(element.shadowRoot?.children ?? [])]);
  const lines = [document.body, ...roots]
    .filter((each) => each instanceof HTMLElement)
    .filter((each) => each.checkVisibility())
    .flatMap((each) => each.innerText.slice(0, 20_000).split("\n"))
    .map(tidy)
    .filter(Boolean);
  const headings = all.filter((each) => each.matches("h1, h2, h3, legend, [role=heading]"));

  const pressable = all.filter((element) => element.matches(PRESSABLE));

  /** @type {Element[] | undefined} */
  let pointed;
  const homemade = () =>
    (pointed ??= all
      .filter((it) => it.matches("div, span, li, p") && it.childElementCount <= 1)
      .filter((it) => /^.{2,30}$/.test(tidy(it.textContent?.slice(0, 200))))
      .slice(0, 400)
      .filter((it) => getComputedStyle(it).cursor === "pointer" && isShown(it))
      .filter((it) => !it.closest(`${PRESSABLE}, label`) && !it.querySelector(PRESSABLE)));

  /** @param {boolean} visible */
  const landmarks = (visible) => {
    /** @type {(among: Element[], name: (element: Element) => string) => string[]} */
    const some = (among, name) =>
      among
        .slice(0, 5 * MAX_LANDMARKS)
        .filter((it) => isShown(it) === visible)
        .slice(0, MAX_LANDMARKS)
        .map((it) => name(it).replace(/\d+/g, "").slice(0, 40));
    const ids = some(
      all.filter((it) => it.getAttribute("id")),
      (it) => `#${it.getAttribute("id")}`,
    );
    return [...new Set([...ids, ...some([...headings, ...pressable], caption)])].filter(Boolean);
  };

  return {
    all,
    pressable,
    homemade,
    landmarks,
    lines,
    headings: [document.title, ...headings.slice(0, 20).filter(isShown).map(textOf)].join("\n"),
    ancestors,
    holds,
    precedes: (first, second) => (places.get(first) ?? 0) < (places.get(second) ?? 0),
    isShown,
    coverOf,
    caption,
    naming,
    label,
  };
};
