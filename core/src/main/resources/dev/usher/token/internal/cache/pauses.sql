-- name: find-pause
SELECT outages, ends_at FROM usher_login_pauses WHERE tenant = ? AND server_key = ? AND ends_at > ?

-- name: put-pause
INSERT INTO usher_login_pauses (tenant, server_key, outages, ends_at) VALUES (?, ?, ?, ?)
ON CONFLICT (tenant, server_key) DO UPDATE
SET outages = excluded.outages, ends_at = excluded.ends_at

-- name: delete-pause
DELETE FROM usher_login_pauses WHERE tenant = ? AND server_key = ?

-- name: delete-old-pauses
DELETE FROM usher_login_pauses WHERE tenant = ? AND ends_at <= ?
