-- An agent's pairings. Sealed: its keys, the browser's, and the relay's address and token.
CREATE TABLE usher_share_pairing (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  label TEXT NOT NULL,
  is_default BIGINT NOT NULL,
  paired_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, id),
  UNIQUE (tenant, label)
);

-- Revoked pairings whose relay has not heard yet. Sealed: its address and token.
CREATE TABLE usher_share_farewell (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, id)
);

-- Origins whose logins go through the relay's proxy.
CREATE TABLE usher_share_proxied (
  tenant TEXT NOT NULL,
  pairing TEXT NOT NULL,
  origin TEXT NOT NULL,
  PRIMARY KEY (tenant, pairing, origin),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_share_pairing ON DELETE CASCADE
);

-- The topic is equal for requests that may resume one another.
CREATE TABLE usher_share_request (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  pairing TEXT NOT NULL,
  topic TEXT NOT NULL,
  origins TEXT NOT NULL,
  via_proxy BIGINT NOT NULL,
  status TEXT NOT NULL,
  reason TEXT NOT NULL,
  returned BIGINT NOT NULL,
  asked_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, id),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_share_pairing ON DELETE CASCADE
);

-- Sealed: the login that answered a request.
CREATE TABLE usher_share_login (
  tenant TEXT NOT NULL,
  request TEXT NOT NULL,
  forget_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, request),
  FOREIGN KEY (tenant, request) REFERENCES usher_share_request ON DELETE CASCADE
);

-- Envelopes that the relay has not taken yet.
CREATE TABLE usher_share_outbox (
  tenant TEXT NOT NULL,
  pairing TEXT NOT NULL,
  id TEXT NOT NULL,
  place BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, pairing, id),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_share_pairing ON DELETE CASCADE
);

-- Envelopes that were accepted, until they are too old to be accepted again.
CREATE TABLE usher_share_seen (
  tenant TEXT NOT NULL,
  pairing TEXT NOT NULL,
  id TEXT NOT NULL,
  forget_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, pairing, id),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_share_pairing ON DELETE CASCADE
);

-- The relay's pairings. Code and tokens are SHA-256 digests. A confirmed one never lapses.
CREATE TABLE usher_relay_pairing (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  commitment TEXT NOT NULL,
  code TEXT UNIQUE,
  agent_token TEXT NOT NULL UNIQUE,
  browser_token TEXT UNIQUE,
  confirmed BIGINT NOT NULL,
  revoked BIGINT NOT NULL,
  lapses_at BIGINT,
  PRIMARY KEY (tenant, id)
);

-- The relay's queues. An acknowledged message keeps its row, with no body, to spot a repeat.
CREATE TABLE usher_relay_message (
  tenant TEXT NOT NULL,
  pairing TEXT NOT NULL,
  recipient TEXT NOT NULL,
  id TEXT NOT NULL,
  place BIGINT NOT NULL,
  bytes BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (tenant, pairing, recipient, id),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_relay_pairing ON DELETE CASCADE
);

CREATE INDEX usher_relay_message_expiry ON usher_relay_message (tenant, expires_at, bytes);

-- What a pairing's proxy may reach: a digest of its password, a host and a port together.
CREATE TABLE usher_relay_approval (
  tenant TEXT NOT NULL,
  pairing TEXT NOT NULL,
  digest TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, pairing, digest),
  FOREIGN KEY (tenant, pairing) REFERENCES usher_relay_pairing ON DELETE CASCADE
);
