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
