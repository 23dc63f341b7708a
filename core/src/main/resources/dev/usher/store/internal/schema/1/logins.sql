-- One login for each account and proxy. Keys are digests, and so show no name or URL.
CREATE TABLE usher_logins (
  tenant TEXT NOT NULL,
  login_key TEXT NOT NULL,
  account_key TEXT NOT NULL,
  grant_id TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, login_key)
);

-- Credentials that a server refused, as sealed digests, and when they may be sent again.
CREATE TABLE usher_cool_downs (
  tenant TEXT NOT NULL,
  server_key TEXT NOT NULL,
  id TEXT NOT NULL,
  code TEXT NOT NULL,
  ends_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, server_key, id)
);

-- How the last holder of a lock failed, for those who were waiting behind it.
CREATE TABLE usher_login_failures (
  tenant TEXT NOT NULL,
  turn_key TEXT NOT NULL,
  id TEXT NOT NULL,
  code TEXT NOT NULL,
  message TEXT NOT NULL,
  failed_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, turn_key)
);

-- The last time step whose code was handed out.
CREATE TABLE usher_totp_steps (
  tenant TEXT NOT NULL,
  seed_key TEXT NOT NULL,
  step BIGINT NOT NULL,
  PRIMARY KEY (tenant, seed_key)
);
