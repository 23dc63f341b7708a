-- name: add
INSERT INTO usher_handoffs (tenant, id, lease, node, surface, correlation_id, expires_at)
VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: discard-open
DELETE FROM usher_handoffs WHERE tenant = ? AND lease = ? AND ending IS NULL;

-- name: extend
UPDATE usher_handoffs SET expires_at = ? WHERE tenant = ? AND id = ?;

-- name: find
SELECT h.*, l.state
FROM usher_handoffs h LEFT JOIN usher_leases l ON l.tenant = h.tenant AND l.id = h.lease
WHERE h.tenant = ? AND h.id = ?;

-- name: want
UPDATE usher_handoffs SET wanted = ?
WHERE tenant = ? AND id = ? AND ending IS NULL AND (wanted IS NULL OR wanted = 'WITHDRAWN');

-- name: end
UPDATE usher_handoffs SET ending = ?, page_kept = ?, logged_in = ?, ended_at = ?, due_at = ?
WHERE tenant = ? AND id = ? AND ending IS NULL;

-- name: silent-owners
SELECT h.id, h.lease
FROM usher_handoffs h LEFT JOIN usher_leases l ON l.tenant = h.tenant AND l.id = h.lease
WHERE h.tenant = ? AND h.ending IS NULL AND h.node <> ? AND COALESCE(l.seen_at, 0) < ?;

-- name: claim
UPDATE usher_handoffs SET due_at = NULL
WHERE tenant = ? AND id = ? AND due_at IS NOT NULL AND courier IS NULL;

-- name: due
SELECT id FROM usher_handoffs WHERE tenant = ? AND due_at <= ? AND courier IS NULL
ORDER BY due_at LIMIT 50;

-- name: reserve
UPDATE usher_handoffs SET courier = ?, courier_seen_at = ?, attempts = attempts + 1
WHERE tenant = ? AND id = ? AND due_at <= ? AND courier IS NULL;

-- name: keep-reserved
UPDATE usher_handoffs SET courier_seen_at = ? WHERE tenant = ? AND id = ? AND courier = ?;

-- name: delivered
UPDATE usher_handoffs SET courier = NULL, due_at = NULL WHERE tenant = ? AND id = ?;

-- name: put-back
-- The pause grows with the square of the attempts, from a second to five minutes.
UPDATE usher_handoffs
SET courier = NULL, due_at = ? + CASE WHEN attempts > 17 THEN 300000 ELSE 1000 * attempts * attempts END
WHERE tenant = ? AND id = ? AND courier = ?;

-- name: silent-couriers
SELECT id FROM usher_handoffs
WHERE tenant = ? AND due_at IS NOT NULL AND courier IS NOT NULL AND courier_seen_at < ?;

-- name: unreserve
UPDATE usher_handoffs SET courier = NULL WHERE tenant = ? AND id = ? AND courier_seen_at < ?;

-- name: purge
DELETE FROM usher_handoffs WHERE tenant = ? AND ended_at < ?;
