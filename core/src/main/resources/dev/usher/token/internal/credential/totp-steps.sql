-- name: find-totp-step
SELECT step FROM usher_totp_steps WHERE tenant = ? AND seed_key = ?

-- name: put-totp-step
INSERT INTO usher_totp_steps (tenant, seed_key, step) VALUES (?, ?, ?)
ON CONFLICT (tenant, seed_key) DO UPDATE SET step = excluded.step
