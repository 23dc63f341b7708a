# The Gitea that these projects test: examples/apps/gitea/start FOLDER PORT runs one.
version: 1
name: gitea
envs:
  local:
    app: ${os.APP_URL}
users:
  alice: { password: env:APP_PASSWORD }
  bob: { password: env:APP_PASSWORD }
login: form
loggedIn: "#navbar .avatar"
loggedOut: "#navbar a[href*='/user/login']"
