-- name: claim-mail
INSERT INTO usher_used_mail (tenant, digest, used_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING

-- name: delete-old-mail
DELETE FROM usher_used_mail WHERE tenant = ? AND used_at < ?
