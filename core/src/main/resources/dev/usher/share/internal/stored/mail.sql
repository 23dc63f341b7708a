-- name: queue
INSERT INTO usher_share_outbox (tenant, pairing, id, body, place)
VALUES (?, ?, ?, ?, (SELECT COALESCE(MAX(place), 0) + 1 FROM usher_share_outbox WHERE tenant = ?));

-- name: unsent
SELECT id, body FROM usher_share_outbox WHERE tenant = ? AND pairing = ? ORDER BY place;

-- name: sent
DELETE FROM usher_share_outbox WHERE tenant = ? AND pairing = ? AND id = ?;

-- name: seen
SELECT id FROM usher_share_seen WHERE tenant = ? AND pairing = ? AND id = ?;

-- name: see
INSERT INTO usher_share_seen (tenant, pairing, id, forget_at) VALUES (?, ?, ?, ?);

-- name: sweep
DELETE FROM usher_share_seen WHERE tenant = ? AND forget_at < ?;
