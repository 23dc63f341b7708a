/**
 * Finds one control of a login, by the conventions that browsers' password managers rely on.
 *
 * @param {{ wanted: "password" | "username" | "code" | "opener" | "button", near?: Element }} query
 * @returns {Element | null}
 */
({ wanted, near }) => {
  const LOGIN = /(log|sign)[\s_-]?(in|on)(?![a-z])/i;
  const CODE = /otp|2fa|mfa|passcode|one.?time|two.?factor|authenticator|verification/i;
  const GO = /(log|sign)[\s_-]?(in|on)|continue|next|submit|verify|confirm/i;
  const ELSEWHERE = /\b(with|via|using)\b|passkey|forgot|\bsso\b|resend/i;

  /**
   * @param {ParentNode} root
   * @returns {Element[]}
   */
  const descendants = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) =>
      element.shadowRoot ? [element, ...descendants(element.shadowRoot)] : [element],
    );

  /** @param {Element} element */
  const isShown = (element) => {
    const box = element.getBoundingClientRect();
    return box.width > 1 && box.right > 0 && element.checkVisibility({ visibilityProperty: true });
  };

  /** @param {Element} element */
  const naming = (element) =>
    ["name", "id", "placeholder", "aria-label", "title", "autocomplete", "data-testid"]
      .map((attribute) => element.getAttribute(attribute))
      .join(" ");

  /** @param {Element} element */
  const caption = (element) =>
    (element instanceof HTMLInputElement ? element.value : (element.textContent ?? "")).trim();

  const everything = descendants(document);
  const fields = everything
    .filter((element) => element instanceof HTMLInputElement)
    .filter((input) => /^(text|email|tel|number|password)$/.test(input.type))
    .filter((input) => !input.disabled && !input.readOnly && isShown(input))
    .filter((input) => !/search/i.test(naming(input)));
  const clickable = everything.filter(
    (element) => element.matches("a, button, [role=button], [type=submit]") && isShown(element),
  );

  /** @param {HTMLInputElement} input */
  const isCode = (input) => {
    const words = `${naming(input)} ${input.labels?.[0]?.textContent ?? ""}`;
    const short = input.inputMode === "numeric" || (input.maxLength > 0 && input.maxLength <= 8);
    const alone =
      fields.length === 1 && CODE.test(`${location.pathname} ${document.body.innerText}`);
    return (
      CODE.test(words) ||
      (/code|token/i.test(words) && (alone || (short && !/zip|post/i.test(words))))
    );
  };

  // A sign-up form may share the page, and then has the new-password field.
  const passwords = fields.filter((input) => input.type === "password" && !isCode(input));
  const password = passwords.find((input) => input.autocomplete !== "new-password") ?? passwords[0];

  const username = () => {
    const texts = fields.filter((input) => input.type !== "password" && !isCode(input));
    if (password) {
      const above = texts.filter(
        (input) => input.form === password.form && fields.indexOf(input) < fields.indexOf(password),
      );
      return above.findLast((input) => /user|mail|login/i.test(naming(input))) ?? above.at(-1);
    }
    // A login that asks for the name first, unlike a newsletter's form, says that it is a login.
    return texts.find(
      (input) =>
        input.autocomplete.includes("username") ||
        (/user|mail|login|identifier/i.test(`${naming(input)} ${input.type}`) &&
          LOGIN.test(`${location.pathname} ${input.form?.action} ${input.form?.innerText}`)),
    );
  };

  const opener = () =>
    clickable.find((it) => LOGIN.test(caption(it)) && caption(it).length < 30) ??
    clickable.find((it) => LOGIN.test(`${naming(it)} ${it.getAttribute("href")}`));

  const button = () => {
    const buttons = clickable.filter(
      (it) => !it.matches("a[href]") && !ELSEWHERE.test(caption(it)),
    );
    for (
      let around = near?.closest("form") ?? near;
      around;
      around = around.parentElement ?? undefined
    ) {
      const inside = buttons.filter((it) => around?.contains(it));
      const found =
        inside.find((it) => GO.test(caption(it))) ??
        inside.find((it) => it.matches("[type=submit]"));
      if (found || around.matches("form")) {
        return found;
      }
    }
    return undefined;
  };

  const finders = {
    password: () => password,
    code: () => fields.find(isCode),
    username,
    opener,
    button,
  };
  return finders[wanted]() ?? null;
};
