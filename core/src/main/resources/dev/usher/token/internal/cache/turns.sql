-- name: begin-turn
INSERT INTO usher_login_turns (lock_name, id, holder, beats) VALUES (?, ?, ?, 0)
ON CONFLICT (lock_name) DO UPDATE SET id = excluded.id, holder = excluded.holder, beats = 0;

-- name: beat
UPDATE usher_login_turns SET beats = beats + 1 WHERE lock_name = ? AND id = ?;

-- name: find-turn
SELECT id, holder, beats FROM usher_login_turns WHERE lock_name = ?;

-- name: end-turn
DELETE FROM usher_login_turns WHERE lock_name = ? AND id = ?;
