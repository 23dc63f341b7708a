-- name: save
INSERT INTO usher_leases (tenant, id, state, epoch, holder, seen_at) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (tenant, id) DO UPDATE
SET state = excluded.state, epoch = excluded.epoch, holder = excluded.holder,
  seen_at = excluded.seen_at;

-- name: forget
DELETE FROM usher_leases WHERE tenant = ? AND id = ?;

-- name: purge
DELETE FROM usher_leases WHERE tenant = ? AND seen_at < ? AND state = 'AGENT';

-- name: add-link
INSERT INTO usher_links (tenant, digest, lease, node, handoff, expires_at, sealed)
VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (tenant, digest) DO NOTHING;

-- name: locate-link
SELECT tenant, expires_at, sealed FROM usher_links WHERE digest = ? AND sealed IS NOT NULL;

-- name: keep-used
INSERT INTO usher_used_links (digest, tenant, handoff)
SELECT digest, tenant, handoff FROM usher_links WHERE tenant = ? AND lease = ? AND handoff = ?;

-- name: find-used
SELECT h.tenant, h.ending FROM usher_used_links u
JOIN usher_handoffs h ON h.tenant = u.tenant AND h.id = u.handoff WHERE u.digest = ?;

-- name: live-links
SELECT digest FROM usher_links WHERE tenant = ? AND lease = ? AND expires_at > ?;

-- name: remove-link
DELETE FROM usher_links WHERE tenant = ? AND digest = ?;

-- name: remove-handoff-links
DELETE FROM usher_links WHERE tenant = ? AND lease = ? AND handoff IS NOT NULL;

-- name: forget-links
DELETE FROM usher_links WHERE tenant = ? AND lease = ?;

-- name: purge-links
DELETE FROM usher_links WHERE tenant = ? AND expires_at < ?;
