-- name: add
INSERT INTO usher_parked_sessions (
  tenant, id, lineage, owner_name, env_name, user_name, account_key,
  parked_at, expires_at, claim, claimed_until, sealed
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT DO NOTHING

-- name: find
SELECT id, lineage, owner_name, env_name, user_name, account_key FROM usher_parked_sessions
WHERE tenant = ? AND id = ? AND expires_at > ?

-- name: all
SELECT id, lineage, owner_name, env_name, user_name, account_key FROM usher_parked_sessions
WHERE tenant = ? AND expires_at > ? ORDER BY parked_at, id

-- name: owned
SELECT id, lineage, owner_name, env_name, user_name, account_key FROM usher_parked_sessions
WHERE tenant = ? AND owner_name = ? AND expires_at > ? ORDER BY parked_at, id

-- name: content
SELECT sealed, claimed_until FROM usher_parked_sessions
WHERE tenant = ? AND id = ? AND lineage = ? AND expires_at > ?

-- name: claim
UPDATE usher_parked_sessions SET claim = ?, claimed_until = ? WHERE tenant = ? AND id = ?

-- name: release
UPDATE usher_parked_sessions SET claimed_until = 0 WHERE tenant = ? AND id = ? AND claim = ?

-- name: delete-claimed
DELETE FROM usher_parked_sessions WHERE tenant = ? AND id = ? AND claim = ?

-- name: delete
DELETE FROM usher_parked_sessions WHERE tenant = ? AND id = ? AND lineage = ?

-- name: delete-expired
DELETE FROM usher_parked_sessions WHERE expires_at <= ?
