version: 1
name: shop
envs:
  local:
    app: ${os.APP_URL}
users:
  alice:
    password: plain:bench
login:
  sign-in:
    post: ${app}/session
    form: { user: "${username}", password: "${password}" }
    then:
      - when: { status: 303 }
        done: true
      - fail: bad_credentials
inject:
  - cookies: all
loggedIn: "#orders"
loggedOut: "#password"
