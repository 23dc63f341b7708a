-- name: save
INSERT INTO usher_rosters (tenant, node, seen_at, sealed) VALUES (?, ?, ?, ?)
ON CONFLICT (tenant, node) DO UPDATE SET seen_at = excluded.seen_at, sealed = excluded.sealed;

-- name: remove
DELETE FROM usher_rosters WHERE tenant = ? AND node = ?;

-- name: live
SELECT node, sealed FROM usher_rosters WHERE tenant = ? AND seen_at > ?;

-- name: purge
DELETE FROM usher_rosters WHERE tenant = ? AND seen_at < ?;
