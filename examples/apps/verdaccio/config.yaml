storage: storage
auth:
  htpasswd:
    file: htpasswd
    max_users: -1
packages:
  "**":
    access: $authenticated
    publish: $authenticated
security:
  web:
    sign:
      expiresIn: TOKEN_SECONDS
web:
  gravatar: false
# Tests log in far more often than people do.
userRateLimit:
  max: 100000
log:
  type: stdout
  level: http
