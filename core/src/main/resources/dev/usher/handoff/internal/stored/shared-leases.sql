-- name: claims
SELECT state FROM usher_leases WHERE tenant = ? AND id LIKE ? AND state <> 'AGENT';

-- name: open-handoffs
SELECT id FROM usher_handoffs WHERE tenant = ? AND lease LIKE ? AND ending IS NULL;

-- name: drop-orphans
DELETE FROM usher_leases
WHERE tenant = ? AND id LIKE ? AND state <> 'AGENT'
  AND id NOT IN (SELECT lease FROM usher_handoffs WHERE tenant = ? AND ending IS NULL);
