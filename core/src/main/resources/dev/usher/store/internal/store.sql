-- name: create-version
CREATE TABLE IF NOT EXISTS usher_schema (version BIGINT PRIMARY KEY);

-- name: version
SELECT COALESCE(MAX(version), 0) AS version FROM usher_schema;

-- name: forget-version
DELETE FROM usher_schema;

-- name: record-version
INSERT INTO usher_schema (version) VALUES (?);

-- name: active-key
SELECT key_id, proof FROM usher_active_key;

-- name: activate-key
INSERT INTO usher_active_key (id, key_id, proof) VALUES (1, ?, ?)
ON CONFLICT (id) DO UPDATE SET key_id = excluded.key_id, proof = excluded.proof;

-- name: sealed-rows
SELECT {columns}, sealed FROM {table} WHERE sealed IS NOT NULL;

-- name: reseal-row
UPDATE {table} SET sealed = ? WHERE ({columns}) = ({marks});

-- name: sqlite-begin-read
BEGIN DEFERRED;

-- name: sqlite-begin-write
BEGIN IMMEDIATE;

-- name: sqlite-commit
COMMIT;

-- name: sqlite-rollback
ROLLBACK;

-- name: postgres-serializable
SET TRANSACTION ISOLATION LEVEL SERIALIZABLE;

-- name: postgres-now
SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::BIGINT AS now;

-- name: postgres-try-lock
SELECT pg_try_advisory_lock(hashtextextended(concat(current_schema(), ':', ?::TEXT), 0)) AS held;

-- name: postgres-unlock
SELECT pg_advisory_unlock(hashtextextended(concat(current_schema(), ':', ?::TEXT), 0)) AS held;

-- name: postgres-unlock-all
SELECT pg_advisory_unlock_all();

-- name: postgres-lock-holder
SELECT concat('PostgreSQL session ', pid, ' from ' || host(client_addr)) AS holder
FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database()
  AND (classid::BIGINT << 32) | objid::BIGINT = hashtextextended(concat(current_schema(), ':', ?::TEXT), 0);

-- name: postgres-schema
SELECT current_schema()::TEXT AS name, current_setting('search_path') AS path,
  EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'usher_schema') AS versioned;
