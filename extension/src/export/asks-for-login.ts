/**
 * Whether the page seems to be waiting for a login: it shows a password field or a way to
 * log in, and has none to log out. It runs in the site's tab, so it may use nothing outside itself.
 */
export function asksForLogin(): boolean {
  const all = <T extends HTMLElement>(selector: string) => [
    ...document.querySelectorAll<T>(selector),
  ];
  const controls = all("a, button, [role=button], [role=menuitem], input[type=submit]");
  const says = (control: HTMLElement, words: RegExp, path: RegExp) =>
    words.test((control.textContent || control.ariaLabel || control.getAttribute("value")) ?? "") ||
    (control instanceof HTMLAnchorElement && path.test(control.pathname));
  if (controls.some((each) => says(each, /\b(log|sign) ?out\b/i, /(log|sign)[-_]?out/i))) {
    return false;
  }
  const logIns = controls.filter((each) =>
    says(each, /^\s*(log|sign) ?in\s*$/i, /\/(log|sign)[-_]?in(\.\w+|\/)?$/i),
  );
  return [...all("input[type=password]"), ...logIns].some((each) => each.checkVisibility());
}
