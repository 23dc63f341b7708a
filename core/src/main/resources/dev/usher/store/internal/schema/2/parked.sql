-- Sealed: a parked session's options, state and URLs. A worker claims the row while it parks the
-- session or brings it back. The lineage tells a session from a later one of the same id.
CREATE TABLE usher_parked_sessions (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  lineage TEXT NOT NULL,
  owner_name TEXT,
  env_name TEXT,
  user_name TEXT,
  account_key TEXT,
  parked_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  claim TEXT NOT NULL,
  claimed_until BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, id)
);

CREATE INDEX usher_parked_sessions_owner ON usher_parked_sessions (tenant, owner_name);
CREATE INDEX usher_parked_sessions_expiry ON usher_parked_sessions (expires_at);
