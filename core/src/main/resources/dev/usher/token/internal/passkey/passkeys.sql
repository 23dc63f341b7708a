-- name: find-passkey
SELECT sealed, added_at FROM usher_passkeys WHERE tenant = ? AND user_key = ?

-- name: add-passkey
INSERT INTO usher_passkeys (tenant, user_key, added_at, sealed) VALUES (?, ?, ?, ?)
ON CONFLICT DO NOTHING

-- name: delete-passkey
DELETE FROM usher_passkeys WHERE tenant = ? AND user_key = ?

-- name: find-count
SELECT signed FROM usher_passkey_counts WHERE tenant = ? AND digest = ?

-- name: put-count
INSERT INTO usher_passkey_counts (tenant, digest, signed) VALUES (?, ?, ?)
ON CONFLICT (tenant, digest) DO UPDATE SET signed = excluded.signed
