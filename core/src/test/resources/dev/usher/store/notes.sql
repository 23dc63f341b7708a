-- name: create
CREATE TABLE usher_notes (
  tenant TEXT NOT NULL,
  id BIGINT NOT NULL,
  counter BIGINT NOT NULL DEFAULT 0,
  due BIGINT,
  sealed BYTEA,
  PRIMARY KEY (id, tenant)
);

-- name: insert
INSERT INTO usher_notes (tenant, id, due, sealed) VALUES (?, ?, ?, ?);

-- name: find
SELECT * FROM usher_notes WHERE tenant = ? AND id = ?;

-- name: set-counter
UPDATE usher_notes SET counter = ?;

-- name: set-version
UPDATE usher_schema SET version = ?;
