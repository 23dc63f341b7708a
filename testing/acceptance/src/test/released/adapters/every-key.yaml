# Every kind of map and choice that the format has, but for `oauth`, which excludes `login`.
version: 1
name: every-key
envs:
  "pr-*":
    app: https://${env}.example.com
    api: ${app.origin}/api
    realm: nonprod
    loginOrigins: [https://sso.example.com]
    unsafeAllowPlainHttp: false
    tenant: acme
users:
  alice:
    username: alice@example.com
    password: env:PASSWORD
    totp: op://Dev/shop/totp
    secrets: { pin: "file:pin.txt" }
login:
  page:
    get: ${app}/${tenant}/login?state=${random}
    follow: true
    then:
      - when: { status: [200], css: form, url: "*/login*", text: Log in }
        save: { csrf: "css:input[name=csrf]@value" }
        goto: send
      - fail: locked
  send:
    submit: form
    form: { password: "${password}", pin: "${secret.pin}", code: "${totp}" }
    headers: { X-Csrf: "${csrf}" }
    then: &keep
      - when: { has: /token, json: { /ok: true }, location: "*" }
        save: { token: "json:/token", user?: body }
        done: true
refresh:
  renew:
    post: ${api}/renew
    json: { token: "${token}", scopes: [a, 1] }
    then: *keep
bearer: ${token}
expires: { after: 8h }
inject:
  - localStorage: { auth: { user: "${json.user}" } }
  - sessionStorage: { token: "${token}" }
  - cookies: all
  - { origin: "${api}", headers: { Authorization: "Bearer ${token}" } }
  - indexedDB: { database: db, version: 2, store: s, keyPath: id, records: { k: { v: 1 } } }
verify: { get: "${api}/me", status: 200, when: { has: /id } }
loggedIn: "#me"
loggedOut: "#login"
sharing: shared
