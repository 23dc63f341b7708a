# Keycloak's two consoles share a realm, so one login opens both. Neither is given a token: each
# fetches its own with the provider's cookie, and the single-use refresh token stays with Usher.
version: 1
name: keycloak

envs:
  account:
    app: ${os.APP_URL}/realms/acme/account
    api: ${os.APP_URL}/realms/acme
    realm: acme
  admin:
    app: ${os.APP_URL}/admin/acme/console
    api: ${os.APP_URL}/realms/acme
    realm: acme

users:
  alice: &user
    password: env:APP_PASSWORD
  bob: *user
  dave: *user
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

oauth:
  flow: code
  issuer: ${api}
  clientId: spa
  redirectUri: ${api.origin}/cb

inject:
  - cookies: [KEYCLOAK_IDENTITY, KEYCLOAK_SESSION]
verify:
  get: ${api}/protocol/openid-connect/userinfo
  headers:
    Authorization: Bearer ${access_token}
  status: 200

loggedIn: "[data-testid=options-toggle]"
loggedOut: "#kc-form-login"
