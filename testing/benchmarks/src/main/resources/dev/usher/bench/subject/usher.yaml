version: 1
name: bench
envs:
  local:
    app: ${os.APP_URL}
users:
  alice: &user
    password: plain:bench
  bob: *user
  carol: *user
  dave: *user
login:
  sign-in:
    post: ${app}/login
    json: { user: "${username}", password: "${password}" }
    then: &granted
      - when: { has: /token }
        save: { token: "json:/token", refresh: "json:/refresh", seconds: "json:/seconds" }
        done: true
      - fail: bad_credentials
refresh:
  renew:
    post: ${app}/refresh
    json: { refresh: "${refresh}" }
    then: *granted
bearer: ${token}
expires:
  seconds: ${seconds}
inject:
  - localStorage: { token: "${token}" }
loggedIn: "#user"
loggedOut: "#login"
