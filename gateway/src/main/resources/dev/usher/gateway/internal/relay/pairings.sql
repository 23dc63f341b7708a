-- name: count
SELECT COUNT(*) AS total FROM usher_relay_pairing WHERE tenant = ? AND revoked = 0;

-- name: insert
INSERT INTO usher_relay_pairing
  (tenant, id, commitment, code, agent_token, confirmed, revoked, lapses_at)
VALUES (?, ?, ?, ?, ?, 0, 0, ?);

-- name: claim
UPDATE usher_relay_pairing SET code = NULL, browser_token = ?, lapses_at = ?
WHERE tenant = ? AND code = ? AND lapses_at > ?
RETURNING id, commitment;

-- name: by-token
SELECT id, agent_token, confirmed, revoked FROM usher_relay_pairing
WHERE tenant = ? AND (agent_token = ? OR browser_token = ?) AND (lapses_at IS NULL OR lapses_at > ?);

-- name: live
SELECT id FROM usher_relay_pairing
WHERE tenant = ? AND id = ? AND revoked = 0 AND (lapses_at IS NULL OR lapses_at > ?);

-- name: all-live
SELECT id FROM usher_relay_pairing
WHERE tenant = ? AND revoked = 0 AND (lapses_at IS NULL OR lapses_at > ?);

-- name: confirm
UPDATE usher_relay_pairing SET confirmed = 1, lapses_at = NULL
WHERE tenant = ? AND id = ? AND revoked = 0 AND browser_token IS NOT NULL;

-- name: revoke
UPDATE usher_relay_pairing SET revoked = 1, code = NULL, lapses_at = ? WHERE tenant = ? AND id = ?;

-- name: sweep
DELETE FROM usher_relay_pairing WHERE tenant = ? AND lapses_at <= ?;

-- name: approve
INSERT INTO usher_relay_approval (tenant, pairing, digest, expires_at) VALUES (?, ?, ?, ?)
ON CONFLICT (tenant, pairing, digest) DO UPDATE SET expires_at = excluded.expires_at;

-- name: approved
SELECT digest FROM usher_relay_approval
WHERE tenant = ? AND pairing = ? AND digest = ? AND expires_at > ?;

-- name: count-approvals
SELECT COUNT(*) AS total FROM usher_relay_approval WHERE tenant = ? AND pairing = ?;

-- name: withdraw-approvals
DELETE FROM usher_relay_approval WHERE tenant = ? AND pairing = ?;

-- name: sweep-approvals
DELETE FROM usher_relay_approval WHERE tenant = ? AND expires_at <= ?;
