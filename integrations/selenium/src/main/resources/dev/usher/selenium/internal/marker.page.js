/**
 * Whether an adapter's marker, a Playwright selector, matches something visible. It knows CSS, with
 * Playwright's text and visibility pseudo-classes, XPath, `text=`, the id and test id engines, and
 * `>>` between them. It looks inside open shadow roots.
 *
 * @param {string} marker
 * @returns {boolean | "unsupported"}
 */
(marker) => {
  const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
  const STAMP = "data-usher-marker-";

  /** @type {(root: ParentNode) => Element[]} */
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => [
      element,
      ...(element.shadowRoot ? within(element.shadowRoot) : []),
    ]);
  const everything = within(document);

  /** @type {(element: Element) => boolean} */
  const isVisible = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "contents") {
      return [...element.children].some(isVisible);
    }
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && style.visibility === "visible";
  };

  /** @param {string | null} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  /** @param {string} text */
  const unquote = (text) => (/^["']/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, "$1") : text);

  /** @type {(node: Node) => string} */
  const textOf = (node) => {
    if (node instanceof HTMLInputElement) {
      return ["submit", "button"].includes(node.type) ? node.value : "";
    }
    if (node instanceof Element) {
      const parts = [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])];
      return node.matches("script, style, noscript, head") ? "" : parts.map(textOf).join("");
    }
    return node instanceof Text ? node.data : "";
  };

  /** @typedef {(element: Element) => boolean} Test */
  /** @type {(text: string) => Test} */
  const contains = (text) => (element) =>
    tidy(textOf(element)).toLowerCase().includes(tidy(text).toLowerCase());
  /** @type {(text: string) => Test} */
  const says = (text) => (element) =>
    [...element.childNodes].some((node) => node instanceof Text && tidy(node.data) === tidy(text));
  /** @type {(test: Test) => Test} */
  const innermost = (test) => (element) => test(element) && ![...element.children].some(test);

  /** @type {Record<string, (text: string) => Test>} */
  const PSEUDO = {
    "has-text": contains,
    text: (text) => innermost(contains(text)),
    "text-is": says,
  };

  /**
   * The browser knows none of Playwright's pseudo-classes. For the length of one query, each stands
   * as an attribute on the elements that pass it, so it works inside :has() and :not() too.
   *
   * @type {(selector: string, candidates: Element[]) => Element[]}
   */
  const byCss = (selector, candidates) => {
    /** @type {Test[]} */
    const tests = [];
    const pseudo = new RegExp(
      String.raw`${QUOTED}|:(has-text|text-is|text)\(\s*(${QUOTED})\s*\)|:(visible)(?![\w-])`,
      "g",
    );
    const plain = selector.replace(pseudo, (whole, name, text, visible) =>
      name || visible
        ? `[${STAMP}${tests.push(visible ? isVisible : PSEUDO[name](unquote(text))) - 1}]`
        : whole,
    );
    const stamped = tests.map((test) => everything.filter(test));
    /** @param {boolean} on */
    const stamp = (on) =>
      stamped.forEach((list, index) => list.forEach((e) => e.toggleAttribute(STAMP + index, on)));
    document.documentElement.matches(plain);
    stamp(true);
    const found = candidates.filter((element) => element.matches(plain));
    stamp(false);
    return found;
  };

  /** @type {(path: string, root: Node) => Element[]} */
  const byXPath = (path, root) => {
    const relative = root !== document && path.startsWith("/") ? `.${path}` : path;
    const found = document.evaluate(relative, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i)).filter(
      (node) => node instanceof Element,
    );
  };

  /** @type {(body: string) => Test} */
  const textTest = (body) => {
    const [, source, flags] = /^\/(.*)\/([a-z]*)$/s.exec(body) ?? [];
    if (source !== undefined) {
      return innermost((element) => new RegExp(source, flags).test(textOf(element)));
    }
    return /^["']/.test(body) ? says(unquote(body)) : innermost(contains(body));
  };

  /** @type {(part: string, root: Document | Element) => Element[]} */
  const find = (part, root) => {
    const implied = /^["']/.test(part) ? "text" : /^\(*(\/\/|\.\.)/.test(part) ? "xpath" : "css";
    const [, engine = implied, body = part] = /^([\w:-]+)=(.*)$/s.exec(part) ?? [];
    const candidates = root === document ? everything : within(root);
    if (engine === "id" || /^data-test(-?id)?$/.test(engine)) {
      return candidates.filter((element) => element.getAttribute(engine) === unquote(body));
    }
    switch (engine) {
      case "css":
        return byCss(body, candidates);
      case "xpath":
        return byXPath(body, root);
      case "text":
        return candidates.filter(textTest(body));
      default:
        throw new SyntaxError(engine);
    }
  };

  try {
    const parts = marker.match(new RegExp(`(?:${QUOTED}|(?!>>)[^])+|>>`, "g")) ?? [];
    /** @type {(Document | Element)[]} */
    let found = [document];
    for (const part of parts.filter((each) => each !== ">>")) {
      found = found.flatMap((root) => find(part.trim(), root));
    }
    return found.some((node) => node instanceof Element && isVisible(node));
  } catch (error) {
    if (/** @type {Error} */ (error).name === "SyntaxError") {
      return "unsupported";
    }
    throw error;
  }
};
