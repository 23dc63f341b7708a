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
