-- A digest of the label that the person was last sent, so that a new one can be told from it.
ALTER TABLE usher_share_request ADD COLUMN label_digest TEXT NOT NULL DEFAULT '';
