ALTER TABLE server ADD COLUMN host_key TEXT;

ALTER TABLE players ADD COLUMN simulated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- The one with the highest id is in progress.
CREATE TABLE lessons (
    id                  INTEGER PRIMARY KEY,
    title               TEXT    NOT NULL,
    started_at          TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    game                TEXT,    -- these three are null to follow the configuration
    hints               INTEGER,
    aliases             INTEGER,
    door_closed         INTEGER NOT NULL DEFAULT 0,
    chart_revealed      INTEGER NOT NULL DEFAULT 0,
    pause               TEXT,    -- the teacher's message, while paused
    tournament          INTEGER NOT NULL DEFAULT 0, -- the number of the latest
    tournament_left_ms  INTEGER NOT NULL DEFAULT 0,
    tournament_on_board INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO lessons (id, title, started_at)
SELECT 1, 'Lesson 1', coalesce(min(joined_at), strftime('%Y-%m-%dT%H:%M:%SZ', 'now')) FROM players;

ALTER TABLE games ADD COLUMN lesson INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN tournament INTEGER; -- the one that it scored in

CREATE INDEX games_by_lesson ON games (lesson);
