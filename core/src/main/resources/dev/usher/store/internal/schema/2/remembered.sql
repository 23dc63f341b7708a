-- For a login that is remembered for a site, a digest of the caller that may use it.
ALTER TABLE usher_logins ADD COLUMN caller_key TEXT;

CREATE INDEX usher_logins_caller ON usher_logins (tenant, caller_key);
