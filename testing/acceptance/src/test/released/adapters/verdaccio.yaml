# Verdaccio answers a JSON login with a JWT. Its page wants the user's name beside the token.
version: 1
name: verdaccio

envs:
  local:
    app: ${os.APP_URL}
    api: ${app}/-/verdaccio

users:
  alice: &user
    password: env:APP_PASSWORD
  bob: *user

login:
  sign-in:
    post: ${api}/sec/login
    json:
      username: ${username}
      password: ${password}
    then:
      - when: { status: 401 }
        fail: bad_credentials
      - when: { status: 200, has: /token }
        save: { jwt: "json:/token" }
        done: true

bearer: ${jwt}
inject:
  - localStorage:
      username: ${username}
      token: ${jwt}

# The page shows any token as logged in, even a forged one, so the server must be asked. It tells
# only a known user that a package does not exist.
verify:
  get: ${api}/data/sidebar/no-such-package
  headers:
    Authorization: Bearer ${jwt}
  status: 404

loggedIn: "[data-testid=logInDialogIcon]"
loggedOut: "[data-testid=header--button-login]"
