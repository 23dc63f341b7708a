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
    network:
      ca: [company-ca.pem]
      clientCertificate: { file: me.p12, password: "env:P12_PASSWORD" }
      basic: { username: gate, password: "env:GATE_PASSWORD" }
      proxy: { url: "http://proxy.example.com:3128", username: me, password: "env:PROXY_PASSWORD" }
      unsafeTrustAnyCertificate: false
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
        save: { token: "json:/token", user?: body, id: { from: "header:Link", pattern: "id=(.+)", decode: url } }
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
  - cookies: { auth: { value: "${token}", domain: example.com, path: /, httpOnly: true, sameSite: Lax } }
verify: { get: "${api}/me", status: 200, when: { has: /id } }
identity: json:/id
landing: /?user=${username}
loggedIn: "#me"
loggedOut: "#login"
sharing: shared
