-- name: purge-guesses
DELETE FROM usher_owner_guesses WHERE tenant = ? AND guessed_at <= ?;

-- name: guesses
SELECT sender FROM usher_owner_guesses WHERE tenant = ?;

-- name: add-guess
INSERT INTO usher_owner_guesses (tenant, id, sender, guessed_at) VALUES (?, ?, ?, ?);

-- name: purge
DELETE FROM usher_owner_sign_ins WHERE tenant = ? AND expires_at <= ?;

-- name: add
INSERT INTO usher_owner_sign_ins (tenant, digest, expires_at) VALUES (?, ?, ?);

-- name: find
SELECT digest FROM usher_owner_sign_ins WHERE tenant = ? AND digest = ? AND expires_at > ?;

-- name: remove
DELETE FROM usher_owner_sign_ins WHERE tenant = ? AND digest = ?;
