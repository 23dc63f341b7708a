-- The links of ended handoffs that a person acted on, so that each can say what became of it.
CREATE TABLE usher_used_links (
  digest TEXT NOT NULL,
  tenant TEXT NOT NULL,
  handoff TEXT NOT NULL,
  PRIMARY KEY (digest, tenant),
  FOREIGN KEY (tenant, handoff) REFERENCES usher_handoffs ON DELETE CASCADE
);

CREATE INDEX usher_used_links_handoff ON usher_used_links (tenant, handoff);
