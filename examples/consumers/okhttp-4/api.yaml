version: 1
name: api
envs:
  mock: { app: "http://localhost:8080" }
users:
  alice: { password: "plain:made-up" }
login:
  only:
    post: ${api}/login
    json: { username: "${username}", password: "${password}" }
    then:
      - { when: { has: /token }, save: { token: "json:/token" }, done: true }
bearer: ${token}
