# Gitea has an HTML form with a CSRF field, a second form for TOTP, and a session cookie.
version: 1
name: gitea

envs:
  local:
    app: ${os.APP_URL}

users:
  alice: &user
    password: env:APP_PASSWORD
  bob: *user
  carol: &totp-user
    password: env:APP_PASSWORD
    totp: env:APP_TOTP
  carol2: *totp-user
  carol3: *totp-user
  carol4: *totp-user
  carol5: *totp-user
  carol6: *totp-user
  carol7: *totp-user
  carol8: *totp-user

# A refusal comes with status 200, so the rules go by what the page shows.
login:
  open:
    get: ${app}/user/login
    then:
      - when: { css: "input[name=user_name]" }
        goto: send-password
  send-password:
    submit: form:has(input[name=user_name])
    form:
      user_name: ${username}
      password: ${password}
    follow: true
    then: &outcome
      - when: { css: .flash-error }
        fail: bad_credentials
      - when: { css: "input[name=passcode]" }
        goto: send-code
      - when: { css: "[data-url$='/user/logout']" }
        done: true
  send-code:
    submit: form:has(input[name=passcode])
    form:
      passcode: ${totp}
    follow: true
    then: *outcome

inject:
  - cookies: all

# The cookie has no expiry, yet a restart of the server ends it. Only asking can tell.
verify:
  get: ${app}/user/settings
  status: 200

loggedIn: "#navbar .avatar"
loggedOut: "#navbar a[href*='/user/login']"
