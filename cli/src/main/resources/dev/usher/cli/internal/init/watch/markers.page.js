/**
 * Lists selectors that match something visible now. Each is scored for how well it would stand for
 * "logged in" and for "logged out", if it turns out to show in only one of the two.
 *
 * @param {string} username left out of selectors, which must suit every user
 */
(username) => {
  const LOGOUT = /(log|sign)[\s_-]?(out|off)/i;
  const LOGIN = /(log|sign)[\s_-]?(in|on)(?![a-z])/i;
  const PERSONAL = /avatar|account|profile|user(?!name)|customer/i;
  const FLEETING = /toast|alert|notif|flash|load|spin|tooltip|dialog(?!icon)|modal|welcome/i;
  const GENERATED = /\d{2}|[:«»]|^(css|sc|jss|svelte|ng)-|^_/;
  const FRAME = "header, nav, [role=banner], [role=navigation], [id*=header], [class*=navbar]";
  const NAMES = { "data-testid": 12, "data-test": 12, "data-cy": 12, id: 10, "aria-label": 4 };

  /** @type {Map<string, object>} */
  const markers = new Map();

  /** @param {Element} element */
  const isShown = (element) => {
    const box = element.getBoundingClientRect();
    return box.width > 0 && box.height > 0 && element.checkVisibility({ visibilityProperty: true });
  };

  /** @param {string} value */
  const isSteady = (value) =>
    /^[\w ./-]{2,60}$/.test(value) &&
    !GENERATED.test(value) &&
    !(
      username &&
      value
        .toLowerCase()
        .split(/[^a-z0-9]+/)
        .includes(username.toLowerCase())
    );

  /**
   * The whole text, in Playwright's syntax: "Sign in" must not match a link to "Fix sign in".
   *
   * @param {Element} element
   * @param {string} text
   */
  const saying = (element, text) =>
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim() === text)
      ? `:text-is("${text}")`
      : `:has(:text-is("${text}"))`;

  /**
   * @param {Element} element
   * @param {string} css
   * @param {number} steadiness how likely this kind of selector is to outlast a release
   */
  const offer = (element, css, steadiness, text = "") => {
    const words = `${css} ${text}`;
    const everyPage = element.closest(FRAME) ? 20 : 0;
    const meaning = LOGOUT.test(words) ? 60 : PERSONAL.test(words) ? 30 : 0;
    const isLogin = LOGIN.test(words) || css.includes("[type=password]");
    markers.set(words, {
      selector: text ? `${css}${saying(element, text)}` : css,
      css,
      text,
      loggedIn: FLEETING.test(words) ? 0 : meaning + everyPage + steadiness,
      loggedOut: isLogin ? steadiness : 0,
    });
  };

  /**
   * The selector of a link, button or form by where it leads, if that is a login or a logout.
   *
   * @param {Element} element
   */
  const byTarget = (element) => {
    for (const attribute of ["href", "action", "formaction", "data-url"]) {
      const path = (element.getAttribute(attribute) ?? "").replace(/^https?:\/\/[^/]+|[?;].*/g, "");
      const end = path
        .split("/")
        .slice(-2)
        .join("/")
        .replace(/^(?=\w+\/)/, "/");
      if (isSteady(end) && (LOGIN.test(end) || LOGOUT.test(end))) {
        const tail = path.endsWith(end) ? end : end.slice(1);
        return `${element.localName}[${attribute}*="${tail}"]`;
      }
    }
    return undefined;
  };

  for (const element of document.querySelectorAll("body *:not(svg *)")) {
    const target = byTarget(element);
    if (!isShown(element)) {
      // A logout link often sits in a closed menu, so match what holds it.
      const holder = target && LOGOUT.test(target) && element.closest("nav, header, aside, body");
      if (holder && isShown(holder)) {
        offer(holder, `${holder.localName}:has(${target})`, 8);
      }
      continue;
    }
    if (target) {
      offer(element, target, 14);
    }
    for (const [attribute, steadiness] of Object.entries(NAMES)) {
      const value = element.getAttribute(attribute) ?? "";
      if (isSteady(value)) {
        const css = attribute === "id" ? `#${CSS.escape(value)}` : `[${attribute}="${value}"]`;
        offer(element, css, steadiness + (element.matches("form") ? 3 : 0));
      }
    }
    for (const name of [...element.classList].filter(isSteady)) {
      offer(element, `.${CSS.escape(name)}`, 2);
    }
    const text = element.matches("a, button, h1, h2") ? (element.textContent ?? "").trim() : "";
    if (isSteady(text)) {
      offer(element, element.localName, 3, text);
    }
    if (element.matches("input[type=password]:not([autocomplete=new-password])")) {
      offer(element, "input[type=password]", 1);
    }
  }
  return JSON.stringify([...markers.values()]);
};
