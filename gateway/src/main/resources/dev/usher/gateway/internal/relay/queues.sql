-- name: has
SELECT id FROM usher_relay_message WHERE tenant = ? AND pairing = ? AND recipient = ? AND id = ?;

-- name: load
SELECT COUNT(*) AS remembered, COUNT(NULLIF(bytes, 0)) AS waiting, COALESCE(SUM(bytes), 0) AS bytes
FROM usher_relay_message WHERE tenant = ? AND pairing = ? AND recipient = ?;

-- name: bytes-in-all
SELECT COALESCE(SUM(bytes), 0) AS bytes FROM usher_relay_message WHERE tenant = ?;

-- name: add
INSERT INTO usher_relay_message (tenant, pairing, recipient, id, bytes, expires_at, body, place)
VALUES (?, ?, ?, ?, ?, ?, ?,
  (SELECT COALESCE(MAX(place), 0) + 1 FROM usher_relay_message WHERE tenant = ? AND pairing = ?));

-- name: oldest
SELECT id, body FROM usher_relay_message
WHERE tenant = ? AND pairing = ? AND recipient = ? AND bytes > 0 AND expires_at > ?
ORDER BY place LIMIT 1;

-- name: with-mail
SELECT DISTINCT pairing FROM usher_relay_message WHERE tenant = ? AND expires_at > ? AND bytes > 0;

-- name: acknowledge
UPDATE usher_relay_message SET body = '', bytes = 0
WHERE tenant = ? AND pairing = ? AND recipient = ? AND id = ?;

-- name: clear
DELETE FROM usher_relay_message WHERE tenant = ? AND pairing = ?;

-- name: sweep
DELETE FROM usher_relay_message WHERE tenant = ? AND expires_at <= ?;
