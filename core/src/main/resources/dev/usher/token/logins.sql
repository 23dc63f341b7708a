-- name: find-login
SELECT grant_id, sealed FROM usher_logins WHERE tenant = ? AND login_key = ?

-- name: put-login
INSERT INTO usher_logins (tenant, login_key, account_key, grant_id, expires_at, sealed)
VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (tenant, login_key) DO UPDATE
SET grant_id = excluded.grant_id, expires_at = excluded.expires_at, sealed = excluded.sealed

-- name: delete-login
DELETE FROM usher_logins WHERE tenant = ? AND login_key = ?

-- name: delete-logins-of-account
DELETE FROM usher_logins WHERE tenant = ? AND account_key = ?

-- name: delete-old-logins
DELETE FROM usher_logins WHERE tenant = ? AND expires_at < ?

-- name: find-cool-downs
SELECT id, code, ends_at, sealed FROM usher_cool_downs
WHERE tenant = ? AND server_key = ? AND ends_at > ?
ORDER BY ends_at DESC

-- name: add-cool-down
INSERT INTO usher_cool_downs (tenant, server_key, id, code, ends_at, sealed)
VALUES (?, ?, ?, ?, ?, ?)

-- name: delete-cool-down
DELETE FROM usher_cool_downs WHERE tenant = ? AND server_key = ? AND id = ?

-- name: delete-old-cool-downs
DELETE FROM usher_cool_downs WHERE tenant = ? AND ends_at <= ?

-- name: find-failure
SELECT id, code, message FROM usher_login_failures WHERE tenant = ? AND turn_key = ?

-- name: put-failure
INSERT INTO usher_login_failures (tenant, turn_key, id, code, message, failed_at)
VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (tenant, turn_key) DO UPDATE
SET id = excluded.id, code = excluded.code, message = excluded.message,
  failed_at = excluded.failed_at

-- name: delete-old-failures
DELETE FROM usher_login_failures WHERE tenant = ? AND failed_at < ?

-- name: find-totp-step
SELECT step FROM usher_totp_steps WHERE tenant = ? AND seed_key = ?

-- name: put-totp-step
INSERT INTO usher_totp_steps (tenant, seed_key, step) VALUES (?, ?, ?)
ON CONFLICT (tenant, seed_key) DO UPDATE SET step = excluded.step
