/**
 * Finds the fields of the step of a login that the page shows, and the button that sends them.
 *
 * @param {import("./login").Dom} dom
 * @param {import("./login").Words} words
 * @param {Element[]} taken the fields that the adapter fills in itself
 * @param {boolean} byMail whether the user has no password
 * @returns {import("./login").Step | undefined}
 */
(dom, words, taken, byMail) => {
  /** @typedef {HTMLInputElement} Field */

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T) => number} score
   * @returns {T | undefined} the first of those that score highest
   */
  const best = (items, score) =>
    items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;

  /** @param {Field} field */
  const about = (field) => `${dom.naming(field)} ${dom.label(field)}`;
  /** @param {Field} field */
  const hint = (field) => field.getAttribute("autocomplete") ?? "";

  /** @param {Field} field */
  const isMasked = (field) =>
    field.type === "password" ||
    hint(field) === "current-password" ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));

  /** @param {Field} field */
  const isSearch = (field) =>
    !isMasked(field) &&
    (words.search.test(about(field)) ||
      // Some sites give the name field this type, to keep autofill away.
      (field.type === "search" && !words.name.test(about(field))) ||
      field.closest("[role=search], [role=searchbox]") !== null);

  /** A field that is kept from the keyboard, and lies under something, is bait for autofill or bots. */
  const isBait = (/** @type {Field} */ field) =>
    field.tabIndex < 0 && field.closest("[aria-hidden=true]") && dom.coverOf(field);

  const fields = dom.all
    .filter((element) => element instanceof HTMLInputElement)
    .filter((field) => /^(text|email|tel|number|search|password)$/.test(field.type))
    // An empty field that is read-only is so until it has the focus, to keep autofill away.
    .filter(
      (field) => !((field.readOnly || field.disabled) && field.value) && !taken.includes(field),
    )
    .filter((field) => dom.isShown(field) && !isBait(field) && !isSearch(field))
    .filter((field) => !words.captcha.test(about(field)));
  if (fields.length === 0) {
    return undefined;
  }

  /** @param {Field} field */
  const isCode = (field) =>
    hint(field) === "one-time-code" && !words.password.test(about(field))
      ? !words.name.test(about(field)) || words.anyCode.test(about(field))
      : words.code.test(about(field)) &&
        !words.notCode.test(about(field)) &&
        // As in "Password or OTP".
        !(words.password.test(dom.naming(field)) && !words.code.test(dom.naming(field)));

  const singles = fields.filter(
    (field) =>
      field.maxLength === 1 ||
      (field.getBoundingClientRect().width < 90 && field.maxLength <= 8) ||
      (isCode(field) && /\d/.test(about(field))),
  );
  const boxes = singles.length >= 4 && singles.length <= 10 ? singles : [];
  const plain = fields.filter((field) => !boxes.includes(field) && !isCode(field));
  const passwords = plain.filter(isMasked);
  const texts = plain.filter((field) => !isMasked(field));

  /** A link that leads to another page does not send a form. */
  const buttons = [...dom.pressable, ...dom.homemade()]
    .filter(
      (it) => !it.matches("a[href]:not([href^='#'], [href^='javascript:'], [href=''], [onclick])"),
    )
    .filter((it) => !it.matches("[role=tab], summary, form") && dom.isShown(it))
    .filter((it) => !(it.matches("[onclick]") && it.querySelector("input")));

  /**
   * How likely a button is to send the form of a field. At 2 or less it is not.
   * @param {Element} button
   * @param {Field} field
   */
  const fitness = (button, field) => {
    const caption = dom.caption(button);
    const says = caption || dom.naming(button);
    const control = button instanceof HTMLButtonElement || button instanceof HTMLInputElement;
    const elsewhere = words.provider.test(says) && !words.ownMeans.test(says);
    if (elsewhere || words.aside.test(says) || words.search.test(says)) {
      return 0;
    }
    if (control && button.form && field.form && button.form !== field.form) {
      return 0;
    }
    const submits = control && /submit|image/.test(button.type) && button.form !== null;
    const known = [words.go, words.register, words.save].some((topic) => topic.test(says));
    return (
      (submits ? (caption || button.hasAttribute("type") ? 4 : 1) : 0) +
      (words.login.test(says) ? 3 : known ? 2 : 0) +
      (control && caption ? 0.5 : 0) +
      (dom.precedes(field, button) ? 2 : -1)
    );
  };

  /** @type {(field: Field, scope: Element) => Element | undefined} */
  const buttonOf = (field, scope) => {
    const near = buttons.filter(
      (it) => dom.holds(scope, it) || (field.form && "form" in it && it.form === field.form),
    );
    const found = best(near, (it) => fitness(it, field));
    return found && fitness(found, field) > 2 ? found : undefined;
  };

  /**
   * The smallest part of the page that holds a field, its button and the field before it. Many pages
   * have no form element, and some have one around everything.
   * @param {Field} field
   */
  const scopeOf = (field) => {
    const before = isMasked(field)
      ? texts.findLast((it) => it.form === field.form && dom.precedes(it, field))
      : undefined;
    const around = dom.ancestors(field);
    /** @param {Element} at */
    const isWhole = (at) =>
      buttons.some((it) => dom.holds(at, it) && fitness(it, field) > 3) &&
      (!before || dom.holds(at, before));
    return around.find((at) => at === field.form || isWhole(at)) ?? around.at(-1) ?? field;
  };

  /** A plain field that gives way to the real one, or becomes it, when it gets the focus. */
  const isStandIn = (/** @type {Field} */ field) =>
    !isMasked(field) &&
    words.password.test(about(field)) &&
    !words.name.test(dom.label(field)) &&
    words.password.test(dom.naming(field));

  /** @param {Field} field */
  const nameScore = (field) =>
    (/username|email/.test(hint(field)) ? 4 : 0) +
    (field.type === "email" || words.name.test(about(field)) ? 3 : 0) -
    (words.notName.test(dom.naming(field)) ? 5 : 0) -
    (words.notName.test(dom.label(field)) && !words.name.test(dom.label(field)) ? 2 : 0) -
    (words.password.test(dom.naming(field)) ? 5 : 0);

  /** @type {(password: Field, scope: Element) => Field | undefined} */
  const nameFor = (password, scope) => {
    const mates = texts.filter((it) => it.form === password.form && dom.holds(scope, it));
    const above = mates.filter((it) => dom.precedes(it, password)).slice(-4);
    const nearest = best(above.reverse(), nameScore);
    const isOnly = above.length === 1 && !nearest?.value && password.form !== null;
    return nearest && (nameScore(nearest) > -2 || (isOnly && !isStandIn(nearest)))
      ? nearest
      : mates.find((it) => nameScore(it) >= 3 && password.form !== null);
  };

  /** What the programmer and the headings call a part of the page. */
  const titleOf = (/** @type {Field} */ field, /** @type {Element} */ scope) =>
    [
      dom.naming(scope),
      field.form && `${dom.naming(field.form)} ${field.form.getAttribute("action")}`,
      (field.form ?? scope).querySelector("h1, h2, h3, h4, legend")?.textContent,
    ].join(" ");

  /** @param {Field} password */
  const passwordStep = (password) => {
    const scope = scopeOf(password);
    const submit = buttonOf(password, scope);
    const name = nameFor(password, scope);
    const says = submit ? dom.caption(submit) : "";
    const title = titleOf(password, scope);
    const twins = passwords.filter((it) => it.form === password.form && dom.holds(scope, it));
    const renews = twins.some((it) => words.newPassword.test(about(it)));
    const logsIn = words.login.test(says);
    const score =
      (logsIn ? 4 : words.register.test(says) || words.save.test(says) ? -5 : 0) +
      (words.login.test(title) ? 1 : words.register.test(title) ? -2 : 0) +
      (hint(password) === "current-password" ? 1 : hint(password) === "new-password" ? -1 : 0) +
      (words.password.test(dom.label(password)) ? 0.5 : 0) +
      (twins.length > 1 ? -2 : 0) +
      (renews ? (twins.length > 1 ? -5 : hint(password) === "new-password" ? -2 : 0) : 0) +
      (name ? 0.5 : 0) +
      (password.closest("dialog[open], [role=dialog]") ? 0.25 : 0);
    const changes = (renews || twins.length > 1) && !words.register.test(`${says} ${title}`);
    return { scope, submit, name, password, score, changes };
  };

  /** @param {Element} [scope] */
  const codeIn = (scope) => {
    const code = boxes.length > 0 ? boxes : fields.filter(isCode).slice(0, 1);
    return code.filter((it) => !scope || dom.holds(scope, it));
  };

  /** @param {Field} name */
  const nameStep = (name) => {
    const scope = scopeOf(name);
    const submit = buttonOf(name, scope);
    const says = submit ? dom.caption(submit) : "";
    const title = `${titleOf(name, scope)} ${dom.naming(name)}`;
    const page = `${location.pathname} ${location.hash} ${dom.headings}`;
    const mates = fields.filter((it) => it.form === name.form && dom.holds(scope, it));
    const isOther =
      mates.length > 2 ||
      mates.some(isMasked) ||
      (name.form ?? scope).querySelector("textarea:not([name*=captcha])") !== null ||
      words.newsletter.test(`${says} ${title} ${dom.label(name)}`) ||
      (!words.login.test(says) && (words.register.test(says) || words.save.test(says)));
    const isSure =
      hint(name).includes("username") ||
      mates.some(isStandIn) ||
      (byMail && words.byMail.test(says) && !words.aside.test(title)) ||
      words.login.test(`${says} ${title}`) ||
      (words.login.test(page) && (!says || words.go.test(says) || fields.length === 1));
    const mayBe = nameScore(name) >= 3 && (!says || words.go.test(says));
    const score = isOther ? 0 : isSure && nameScore(name) >= 0 ? 2 : mayBe ? 1 : 0;
    return { scope, submit, name, score, standIn: mates.find(isStandIn) };
  };

  /**
   * The step that asks for a mail: a form of its own beside the password's, or a second button.
   * @param {ReturnType<typeof passwordStep>} login
   */
  const mailStep = ({ name, scope }) => {
    /** @param {Element} [button] */
    const mails = (button) =>
      button && words.byMail.test(dom.caption(button)) && !words.aside.test(dom.caption(button));
    const apart = texts
      .slice(0, 20)
      .filter((it) => it !== name)
      .map(nameStep)
      .find((it) => mails(it.submit));
    const submit = buttons.find((it) => dom.holds(scope, it) && mails(it));
    return apart ?? (name && submit && { scope, name, submit });
  };

  const steps = passwords.map(passwordStep);
  const login = best(steps, (step) => step.score);
  // A code's page may have a second field, for a recovery code.
  const others = fields.filter((it) => fields.length === 1 || !words.notCode.test(about(it)));
  const lone = others.length === 1 && fields.length <= 2 ? others[0] : undefined;
  // Alone under a heading about a second factor, even a masked field is for the code.
  const isLoneCode =
    lone &&
    !words.password.test(dom.label(lone)) &&
    !words.notCode.test(about(lone)) &&
    words.anyCode.test(about(lone)) &&
    (words.code.test(`${location.pathname} ${dom.lines.slice(0, 30).join(" ")}`) ||
      (!isMasked(lone) && (lone.inputMode === "numeric" || lone.maxLength === 6)));
  const mail = byMail && login && mailStep(login);
  if (mail) {
    return { kind: "NAME", ...mail, code: [] };
  }
  if (login && login.score > -2 && !isLoneCode) {
    return { kind: "PASSWORD", ...login, code: codeIn(login.password.form ?? login.scope) };
  }
  if (login?.changes) {
    return { kind: "NEW_PASSWORD", scope: login.scope, code: [] };
  }

  const code = isLoneCode ? [lone] : codeIn();
  if (
    code.length > 0 &&
    texts.every((it) => isLoneCode || it === lone || it.form !== code[0].form || !it.form)
  ) {
    const last = code[code.length - 1];
    const scope = scopeOf(last);
    const text = `${dom.lines.slice(0, 30).join(" ")} ${about(last)}`;
    const prose = dom.lines.filter((line) => !dom.pressable.some((it) => dom.caption(it) === line));
    const sent = words.sent.test(prose.slice(0, 30).join(" ")) && !words.authenticator.test(text);
    return { kind: sent ? "SENT_CODE" : "CODE", scope, code, submit: buttonOf(last, scope) };
  }

  const first = best(texts.slice(0, 20).map(nameStep), (it) => it.score * 20 + nameScore(it.name));
  return first?.score
    ? { kind: first.score > 1 ? "NAME" : "LONE_NAME", ...first, code: [] }
    : undefined;
};
