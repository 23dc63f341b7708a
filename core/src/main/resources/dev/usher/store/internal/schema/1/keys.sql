-- One row: the key that new ciphertext is made with, and a proof that only that key opens.
CREATE TABLE usher_active_key (
  id BIGINT PRIMARY KEY CHECK (id = 1),
  key_id BIGINT NOT NULL,
  proof BYTEA NOT NULL
);
