-- Who controls each surface. The owning node renews seen_at while a handoff is open.
CREATE TABLE usher_leases (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  state TEXT NOT NULL,
  epoch BIGINT NOT NULL,
  holder TEXT,
  seen_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, id)
);

CREATE TABLE usher_handoffs (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  lease TEXT NOT NULL,
  node TEXT NOT NULL,
  surface TEXT NOT NULL,
  correlation_id TEXT,
  expires_at BIGINT NOT NULL,
  -- The ending that another process has asked the node for.
  wanted TEXT,
  -- The outcome, all null while the handoff is open.
  ending TEXT,
  page_kept BIGINT,
  logged_in BIGINT,
  ended_at BIGINT,
  -- Its delivery. due_at is null before the end and after the claim.
  due_at BIGINT,
  attempts BIGINT NOT NULL DEFAULT 0,
  courier TEXT,
  courier_seen_at BIGINT,
  PRIMARY KEY (tenant, id)
);

CREATE INDEX usher_handoffs_open ON usher_handoffs (tenant, lease) WHERE ending IS NULL;

CREATE INDEX usher_handoffs_due ON usher_handoffs (tenant, due_at) WHERE due_at IS NOT NULL;

-- A link is known by the SHA-256 of its token. A watch link has no handoff.
CREATE TABLE usher_links (
  tenant TEXT NOT NULL,
  digest TEXT NOT NULL,
  lease TEXT NOT NULL,
  node TEXT NOT NULL,
  handoff TEXT,
  expires_at BIGINT NOT NULL,
  -- Where other gateways reach the one that serves it; null if that one is in no cluster.
  sealed BYTEA,
  PRIMARY KEY (tenant, digest)
);

CREATE INDEX usher_links_digest ON usher_links (digest);

CREATE INDEX usher_links_lease ON usher_links (tenant, lease);
