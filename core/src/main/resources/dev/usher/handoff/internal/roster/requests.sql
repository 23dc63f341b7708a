-- name: send
INSERT INTO usher_node_requests (tenant, id, node, state, sent_at, sealed)
VALUES (?, ?, ?, 'SENT', ?, ?);

-- name: sent-to
SELECT id, sealed FROM usher_node_requests
WHERE tenant = ? AND node = ? AND state = 'SENT' AND sent_at > ? ORDER BY sent_at;

-- name: take
UPDATE usher_node_requests SET state = 'TAKEN' WHERE tenant = ? AND id = ? AND state = 'SENT';

-- name: answer
UPDATE usher_node_requests SET state = 'ANSWERED', sealed = ? WHERE tenant = ? AND id = ?;

-- name: find
SELECT state, sealed FROM usher_node_requests WHERE tenant = ? AND id = ?;

-- name: remove
DELETE FROM usher_node_requests WHERE tenant = ? AND id = ?;

-- name: purge
DELETE FROM usher_node_requests WHERE tenant = ? AND sent_at < ?;
