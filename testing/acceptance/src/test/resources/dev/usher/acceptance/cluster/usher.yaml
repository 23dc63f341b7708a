version: 1
name: rotating
envs:
  prod: { app: "${os.APP_URL}" }
users:
  alice: { password: "plain:Correct-Horse-9" }
  bob: { password: "plain:Correct-Horse-9" }
  carol: { password: "plain:Correct-Horse-9" }
login:
  password:
    post: ${app}/login
    form: { user: "${username}", password: "${password}" }
    then:
      - { when: { status: 200 }, save: { token: "json:/token", refresh: "json:/refresh" }, done: true }
refresh:
  rotate:
    post: ${app}/refresh
    form: { refresh: "${refresh}" }
    then:
      - { when: { status: 200 }, save: { token: "json:/token", refresh: "json:/refresh" }, done: true }
      - { fail: bad_credentials }
bearer: ${token}
expires: { after: 8s }
inject:
  - localStorage: { token: "${token}" }
loggedIn: h1
