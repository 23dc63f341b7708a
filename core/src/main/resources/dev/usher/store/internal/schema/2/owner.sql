-- Sealed: the sessions and desktops that one node has. The node renews seen_at while it has any.
CREATE TABLE usher_rosters (
  tenant TEXT NOT NULL,
  node TEXT NOT NULL,
  seen_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, node)
);

-- Sealed: what a node is asked to do with one of them, and then its answer. The sender removes it.
CREATE TABLE usher_node_requests (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  node TEXT NOT NULL,
  state TEXT NOT NULL,
  sent_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, id)
);

-- Sealed: the public URL of a gateway that serves the owner's page. It renews seen_at.
CREATE TABLE usher_owner_pages (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  seen_at BIGINT NOT NULL,
  sealed BYTEA NOT NULL,
  PRIMARY KEY (tenant, id)
);

-- A sign-in to that page is known by an HMAC of its cookie and key, under the passcode.
CREATE TABLE usher_owner_sign_ins (
  tenant TEXT NOT NULL,
  digest TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, digest)
);

-- Recent wrong passcodes, by a digest of the address that sent each.
CREATE TABLE usher_owner_guesses (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  sender TEXT NOT NULL,
  guessed_at BIGINT NOT NULL,
  PRIMARY KEY (tenant, id)
);
