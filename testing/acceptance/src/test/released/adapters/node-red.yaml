# Node-RED's editor trades a password for an opaque token, and keeps the whole answer in
# localStorage under a key that follows its base path.
version: 1
name: node-red

envs:
  local:
    app: ${os.APP_URL}
    storageKey: auth-tokens
  tools: # for an editor served under /tools/red
    app: ${os.APP_URL}
    storageKey: auth-tokens-tools-red

users:
  alice: &user
    password: env:APP_PASSWORD
  bob: *user

login:
  token:
    post: ${app}/auth/token
    form:
      grant_type: password
      client_id: node-red-editor
      username: ${username}
      password: ${password}
      scope: ""
    then:
      - when: { has: /access_token }
        save:
          answer: body
          token: json:/access_token
          seconds: json:/expires_in
        done: true
      - when: { text: Too many login attempts }
        fail: locked
      - when: { status: [401, 403] }
        fail: bad_credentials

bearer: ${token}
expires:
  seconds: ${seconds}
inject:
  - localStorage:
      ${storageKey}: ${answer}
verify:
  get: ${app}/settings
  headers:
    Authorization: Bearer ${token}
  status: 200

# The editor's frame is drawn before any login, but the palette fills only after one.
loggedIn: .red-ui-palette-node
loggedOut: "#node-dialog-login-username"
