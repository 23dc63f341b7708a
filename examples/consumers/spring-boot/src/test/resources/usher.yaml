version: 1
name: shop
envs:
  local: { app: "http://localhost:8080" }
users:
  alice: { password: env:SHOP_PASSWORD }
login: form
loggedIn: h1
loggedOut: "input[name=password]"
