-- name: all
SELECT id, label, is_default, paired_at, sealed FROM usher_share_pairing
WHERE tenant = ? ORDER BY paired_at, label;

-- name: insert
INSERT INTO usher_share_pairing (tenant, id, label, is_default, paired_at, sealed)
VALUES (?, ?, ?, ?, ?, ?);

-- name: reseal
UPDATE usher_share_pairing SET sealed = ? WHERE tenant = ? AND id = ?;

-- name: make-default
UPDATE usher_share_pairing SET is_default = CASE WHEN id = ? THEN 1 ELSE 0 END WHERE tenant = ?;

-- name: delete
DELETE FROM usher_share_pairing WHERE tenant = ? AND id = ?;

-- name: proxied
SELECT origin FROM usher_share_proxied WHERE tenant = ? AND pairing = ? ORDER BY origin;

-- name: mark-proxied
INSERT INTO usher_share_proxied (tenant, pairing, origin) VALUES (?, ?, ?) ON CONFLICT DO NOTHING;

-- name: clear-proxied
DELETE FROM usher_share_proxied WHERE tenant = ? AND pairing = ?;

-- name: farewells
SELECT id, sealed FROM usher_share_farewell WHERE tenant = ?;

-- name: add-farewell
INSERT INTO usher_share_farewell (tenant, id, sealed) VALUES (?, ?, ?) ON CONFLICT DO NOTHING;

-- name: remove-farewell
DELETE FROM usher_share_farewell WHERE tenant = ? AND id = ?;
