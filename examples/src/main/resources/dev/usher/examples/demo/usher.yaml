# The adapter of the demo shop. `usher check` tries it step by step.
version: 1
name: shop
envs:
  staging: { app: "http://127.0.0.1:8700" }
# These accounts are make-believe. Keep real secrets out of the file: env:NAME, file:PATH, op://...
users:
  alice: { password: "plain:Looking-Glass-7", totp: "plain:KVZWQZLSEBSGK3LPEBZWQ33QEBZWKZLE" }
  bob: { password: "plain:Kettle-Whistle-4" }
login:
  password:
    post: ${api}/api/login
    json: { username: "${username}", password: "${password}" }
    then:
      - { when: { json: { /codeRequired: true } }, goto: code }
      - { when: { has: /token }, save: { token: "json:/token" }, done: true }
      - { when: { status: 401 }, fail: bad_credentials }
  code:
    post: ${api}/api/login
    json: { username: "${username}", password: "${password}", code: "${totp}" }
    then:
      - { when: { has: /token }, save: { token: "json:/token" }, done: true }
      - { when: { status: 401 }, fail: bad_credentials }
bearer: ${token}
inject:
  - localStorage: { token: "${token}" }
verify: { get: "${api}/api/me", headers: { Authorization: "Bearer ${token}" }, status: 200 }
loggedIn: "[data-testid=customer]"
loggedOut: "#login"
