-- name: save
INSERT INTO usher_owner_pages (tenant, id, seen_at, sealed) VALUES (?, ?, ?, ?)
ON CONFLICT (tenant, id) DO UPDATE SET seen_at = excluded.seen_at, sealed = excluded.sealed;

-- name: remove
DELETE FROM usher_owner_pages WHERE (tenant = ? AND id = ?) OR seen_at < ?;

-- name: live
SELECT tenant, id, sealed FROM usher_owner_pages WHERE seen_at > ? ORDER BY id;
