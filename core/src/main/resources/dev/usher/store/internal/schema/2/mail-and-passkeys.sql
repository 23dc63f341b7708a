-- The messages whose code or link a login has used, by a digest of their mailbox and id.
CREATE TABLE usher_used_mail (
  tenant TEXT NOT NULL,
  digest TEXT NOT NULL,
  used_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, digest)
);

-- A user's passkey.
CREATE TABLE usher_passkeys (
  tenant TEXT NOT NULL,
  user_key TEXT NOT NULL,
  added_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, user_key)
);

-- The highest count that a passkey may have signed, whether it is stored or comes from a source.
CREATE TABLE usher_passkey_counts (
  tenant TEXT NOT NULL,
  digest TEXT NOT NULL,
  signed BIGINT NOT NULL,
  PRIMARY KEY (tenant, digest)
);
