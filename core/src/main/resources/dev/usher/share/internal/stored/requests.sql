-- name: insert
INSERT INTO usher_share_request
  (tenant, id, pairing, topic, origins, via_proxy, status, reason, returned, asked_at, expires_at)
VALUES (?, ?, ?, ?, ?, ?, 'WAITING', '', 0, ?, ?);

-- name: find
SELECT * FROM usher_share_request WHERE tenant = ? AND id = ?;

-- name: all
SELECT * FROM usher_share_request WHERE tenant = ? ORDER BY asked_at DESC;

-- name: open
SELECT * FROM usher_share_request WHERE tenant = ? AND status = 'WAITING' AND expires_at > ?
ORDER BY asked_at;

-- name: resumable
-- A login is worth having even after the request's time, and more than an open request.
SELECT * FROM usher_share_request
WHERE tenant = ? AND pairing = ? AND topic = ? AND returned = 0
  AND (status = 'SHARED' OR (status IN ('WAITING', 'DECLINED') AND expires_at > ?))
ORDER BY status = 'SHARED' DESC, asked_at DESC;

-- name: relabel
UPDATE usher_share_request SET label_digest = ? WHERE tenant = ? AND id = ? AND label_digest <> ?;

-- name: settle
UPDATE usher_share_request SET status = ?, reason = ? WHERE tenant = ? AND id = ?;

-- name: mark-returned
UPDATE usher_share_request SET returned = 1 WHERE tenant = ? AND id = ?;

-- name: sweep
DELETE FROM usher_share_request WHERE tenant = ? AND expires_at <= ?;

-- name: keep-login
INSERT INTO usher_share_login (tenant, request, forget_at, sealed) VALUES (?, ?, ?, ?);

-- name: login
SELECT sealed FROM usher_share_login WHERE tenant = ? AND request = ?;

-- name: forget-login-by
UPDATE usher_share_login SET forget_at = ? WHERE tenant = ? AND request = ? AND forget_at > ?;

-- name: sweep-logins
DELETE FROM usher_share_login WHERE tenant = ? AND forget_at <= ?;
