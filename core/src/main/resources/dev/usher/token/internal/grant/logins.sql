-- name: find-login
SELECT grant_id, sealed FROM usher_logins WHERE tenant = ? AND login_key = ?

-- name: put-login
INSERT INTO usher_logins (tenant, login_key, account_key, grant_id, expires_at, sealed, caller_key)
VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (tenant, login_key) DO UPDATE
SET grant_id = excluded.grant_id, expires_at = excluded.expires_at, sealed = excluded.sealed

-- name: list-logins
SELECT login_key, expires_at, sealed FROM usher_logins
WHERE tenant = ? AND (caller_key IS NULL OR expires_at > ?)

-- name: list-remembered
SELECT login_key, expires_at, sealed FROM usher_logins
WHERE tenant = ? AND expires_at > ? AND caller_key = ?

-- name: delete-login
DELETE FROM usher_logins WHERE tenant = ? AND login_key = ?

-- name: delete-logins-of-account
DELETE FROM usher_logins WHERE tenant = ? AND account_key = ?

-- name: delete-old-logins
DELETE FROM usher_logins WHERE tenant = ?
  AND (expires_at < ? OR (caller_key IS NOT NULL AND expires_at < ?))
