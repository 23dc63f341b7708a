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
