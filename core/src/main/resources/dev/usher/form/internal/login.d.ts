/** The shapes that the login scripts share. `PageKind` and `PageSight` are their Java twins. */

export type Topic =
  | "login"
  | "logout"
  | "register"
  | "go"
  | "save"
  | "provider"
  | "ownMeans"
  | "aside"
  | "name"
  | "notName"
  | "password"
  | "newPassword"
  | "search"
  | "newsletter"
  | "code"
  | "anyCode"
  | "notCode"
  | "authenticator"
  | "sent"
  | "device"
  | "byMail"
  | "push"
  | "passkey"
  | "enrol"
  | "captcha"
  | "cookies"
  | "decline"
  | "accept"
  | "consent"
  | "picker"
  | "otherAccount"
  | "stay"
  | "yes"
  | "account"
  | "refusal"
  | "locked"
  | "loading";

export type Words = Record<Topic, RegExp>;

/** One reading of a document, open shadow roots included. */
export interface Dom {
  /** Every element, in the order of the page. */
  all: Element[];
  /** Everything that can be pressed, shown or not. */
  pressable: Element[];
  /** Plain elements with a short caption that only the pointer shows to be buttons. */
  homemade(): Element[];
  /** The lines of text that show. */
  lines: string[];
  /** The title and the headings that show. */
  headings: string;
  /**
   * Small facts that tell one view of an app from another, among what shows or what does not. Numbers
   * are left out, as they change.
   */
  landmarks(visible: boolean): string[];
  ancestors(element: Element): Element[];
  holds(outer: Element, inner: Element): boolean;
  precedes(first: Element, second: Element): boolean;
  isShown(element: Element): boolean;
  /** What lies over the middle of an element, once that has been scrolled into view. */
  coverOf(element: Element): Element | undefined;
  caption(element: Element): string;
  /** The words in the attributes that a programmer chose. */
  naming(element: Element): string;
  /** What a person reads beside a field. */
  label(field: Element): string;
}

export type Kind =
  | "PASSWORD"
  | "NAME"
  | "LONE_NAME"
  | "CODE"
  | "SENT_CODE"
  | "NEW_PASSWORD"
  | "CAPTCHA"
  | "DEVICE"
  | "CONSENT"
  | "PICKER"
  | "STAY"
  | "OPENER"
  | "PROVIDERS"
  | "OTHER";

/** The fields of one step of a login. */
export interface Step {
  kind: Kind;
  scope: Element;
  name?: HTMLInputElement;
  password?: HTMLInputElement;
  /** What to click for the password field to appear. */
  standIn?: HTMLInputElement;
  code: HTMLInputElement[];
  submit?: Element;
}

/** What a page offers besides its fields. */
export interface Surroundings {
  kind: Kind;
  captcha: boolean;
  logout: boolean;
  logoutInMenu: boolean;
  /** Whether it has so little on it that it exists to ask one thing. */
  sparse: boolean;
  providers: string[];
  /** Lines that say a login was refused. */
  refusals: string[];
  /** Those, and whatever else is styled as an error. */
  complaints: string[];
  controls: Record<string, Element | undefined>;
}

/** The ways in that are not a password. `PageSight.Elsewhere` is the Java twin of `elsewhere`. */
export interface Factors {
  controls: Record<string, Element | undefined>;
  elsewhere: {
    keyed: boolean;
    mailed: boolean;
    pushed: boolean;
    fromApp: boolean;
    note: string;
    number: string;
  };
}

export interface Order {
  username: string;
  press: string[];
  fields: string[];
  /** Whether the caller means to act, so that the page may be scrolled. */
  acting: boolean;
  /** Whether the user has no password, so that a form without one is the better. */
  byMail: boolean;
}

export interface Parts {
  words: () => Words;
  dom: () => Dom;
  step: (dom: Dom, words: Words, taken: Element[], byMail: boolean) => Step | undefined;
  factors: (dom: Dom, words: Words, around: Surroundings) => Factors;
  surroundings: (
    dom: Dom,
    words: Words,
    page: { username: string; step?: Step; presses: WeakMap<Element, number> },
  ) => Surroundings;
}
