-- Who holds each account's lock. A holder raises beats for as long as it runs.
CREATE TABLE usher_login_turns (
  lock_name TEXT PRIMARY KEY,
  id TEXT NOT NULL,
  holder TEXT NOT NULL,
  beats BIGINT NOT NULL
);
