package dev.usher.form.internal;

/** What a page asks for. When frames differ, the kind that comes first here is the page's. */
enum PageKind {
  /** A password, and perhaps a name and a code with it. */
  PASSWORD,
  /** A code from an authenticator. */
  CODE,
  /** A code that was mailed or texted. */
  SENT_CODE,
  /** A name, with the password to come. */
  NAME,
  NEW_PASSWORD,
  /** A CAPTCHA that stands alone. */
  CAPTCHA,
  /** Whether to stay signed in. */
  STAY,
  /** Terms to accept, or access to grant. */
  CONSENT,
  /** Which account to use. */
  PICKER,
  /** Something done elsewhere: a push to approve, a key to touch, a link to follow. */
  DEVICE,
  /** It has a link or button that says "Log in", and no form. */
  OPENER,
  /** One field for an address or a name, with nothing to say that it is for a login. */
  LONE_NAME,
  /** It offers only identity providers. */
  PROVIDERS,
  OTHER
}
