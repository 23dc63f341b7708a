/**
 * Has Usher plug an authenticator in for the length of each WebAuthn ceremony. Usher decides by the
 * frame's address, and the browser still makes its own checks.
 *
 * @param {string} binding the name of Usher's function, which gives a `VirtualAuthenticator.Verdict`
 */
(binding) => {
  if (!("PublicKeyCredential" in window)) {
    return;
  }
  /** @type {(...words: string[]) => Promise<string>} */
  const tell = (...words) => Reflect.get(window, binding)?.(...words) ?? Promise.resolve("ABSENT");
  const { get, create } = CredentialsContainer.prototype;

  /**
   * @param {string} verdict
   * @param {AbortSignal | undefined} signal
   * @param {string} site
   * @param {() => Promise<Credential | null>} ceremony
   */
  const run = async (verdict, signal, site, ceremony) => {
    if (verdict === "REFUSE") {
      throw new DOMException("The operation was not allowed.", "NotAllowedError");
    }
    if (verdict === "IGNORE") {
      await new Promise((_, reject) =>
        signal?.addEventListener("abort", () => reject(signal.reason)),
      );
    }
    const credential = await ceremony().catch(async (failure) => {
      await tell("failed");
      throw failure;
    });
    if ((await tell("finished", site)) === "REFUSE") {
      throw new DOMException("The key could not be saved.", "NotAllowedError");
    }
    return credential;
  };

  /** @param {CredentialRequestOptions} [options] */
  CredentialsContainer.prototype.get = async function (options) {
    const publicKey = options?.publicKey;
    const verdict =
      publicKey && (await tell(options.mediation === "conditional" ? "offer" : "sign"));
    if (!publicKey || !verdict || verdict === "ABSENT") {
      return get.call(this, options);
    }
    // The key may have been made on another kind of authenticator.
    const allowCredentials = publicKey.allowCredentials?.map(({ id, type }) => ({ id, type }));
    return run(verdict, options.signal, "", () =>
      get.call(this, { signal: options.signal, publicKey: { ...publicKey, allowCredentials } }),
    );
  };

  /** @param {CredentialCreationOptions} [options] */
  CredentialsContainer.prototype.create = async function (options) {
    const publicKey = options?.publicKey;
    const isRoaming =
      publicKey?.authenticatorSelection?.authenticatorAttachment === "cross-platform";
    const verdict = publicKey && (await tell("make", isRoaming ? "usb" : "internal"));
    if (!publicKey || !verdict || verdict === "ABSENT") {
      return create.call(this, options);
    }
    return run(verdict, options.signal, publicKey.rp.id || location.hostname, () =>
      create.call(this, options),
    );
  };

  // Pages ask this before they show their button, when no authenticator is plugged in yet.
  PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable = async () => true;
  PublicKeyCredential.isConditionalMediationAvailable = async () => true;
};
