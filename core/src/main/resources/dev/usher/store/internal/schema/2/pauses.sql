-- How many outages in a row an account has met, and when its server may be asked again.
CREATE TABLE usher_login_pauses (
  tenant TEXT NOT NULL,
  server_key TEXT NOT NULL,
  outages BIGINT NOT NULL,
  ends_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, server_key)
);
