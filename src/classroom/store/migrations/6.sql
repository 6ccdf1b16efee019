-- A lesson ends. Until it does, active_at is when it started or a pupil was last connected. An
-- automatic one began with its class or after a deletion, and does not end by itself.
ALTER TABLE lessons ADD COLUMN automatic INTEGER NOT NULL DEFAULT 1;
ALTER TABLE lessons ADD COLUMN active_at TEXT NOT NULL DEFAULT '1970-01-01T00:00:00Z';
ALTER TABLE lessons ADD COLUMN ended_at TEXT;
UPDATE lessons SET
    automatic = id & 0xffffffff = 1,
    ended_at = (SELECT started_at FROM lessons AS next
                WHERE next.id BETWEEN lessons.id + 1 AND lessons.id | 0xffffffff ORDER BY next.id LIMIT 1);
-- Earlier formats have no record of when pupils were connected, so the last game stands in for it.
-- A lesson that was left paused or in a tournament was interrupted, and gets its hour from now.
UPDATE lessons SET active_at = CASE
    WHEN pause IS NOT NULL OR tournament_left_ms > 0 THEN strftime('%Y-%m-%dT%H:%M:%SZ', 'now')
    ELSE max(started_at, coalesce((SELECT ended_at FROM games WHERE lesson = lessons.id ORDER BY id DESC LIMIT 1), ''))
    END
WHERE ended_at IS NULL;

-- An ended lesson's marked_game is the one that the class worked on most. For the lessons that are
-- stored already it is worked out after this, and has_main_games is then set.
ALTER TABLE server ADD COLUMN has_main_games INTEGER NOT NULL DEFAULT 0;
UPDATE server SET has_main_games = NOT EXISTS (SELECT * FROM lessons WHERE ended_at IS NOT NULL);

ALTER TABLE games ADD COLUMN after_lesson INTEGER NOT NULL DEFAULT 0; -- between its lesson's end and the next

-- A row with removed set is of a pupil who never connected, and had been removed by the lesson's end.
ALTER TABLE attendance ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX attendance_by_lesson ON attendance (lesson, removed);
INSERT INTO attendance (player, lesson, removed)
SELECT players.id, lessons.id, 1
FROM players JOIN lessons ON lessons.id BETWEEN players.id & ~0xffffffff AND players.id | 0xffffffff
WHERE players.removed AND NOT players.deleted AND NOT lessons.deleted AND ended_at IS NOT NULL AND has_attendance
  AND lessons.id >= first_lesson
  AND lessons.id > (SELECT coalesce(max(lesson), 0) FROM attendance WHERE player = players.id);

-- Roughly how many bytes each player's games take in each lesson, for the storage quotas. A match is
-- charged to the player who chose who starts.
CREATE TABLE usage (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    bytes  INTEGER NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT, WITHOUT ROWID;
INSERT INTO usage SELECT player, lesson, sum(170 + length(moves)) FROM games NOT INDEXED
WHERE player IS NOT NULL GROUP BY +player, +lesson;

-- A task's id is made as a lesson's is. Like a game, it has its own rules.
ALTER TABLE classes ADD COLUMN last_task INTEGER NOT NULL DEFAULT 0; -- a number, which is never reused
CREATE TABLE tasks (
    id           INTEGER PRIMARY KEY,
    kind         TEXT NOT NULL, -- play, matches, claim, quiz or challenges
    game         TEXT NOT NULL,
    take         TEXT NOT NULL,
    last_stick   TEXT NOT NULL,
    piles        TEXT NOT NULL,
    title        TEXT NOT NULL,
    set_at       TEXT NOT NULL,
    due          TEXT,
    weight       REAL NOT NULL,
    closed_after INTEGER        -- null while it is open; then the number of the last player to have joined
) STRICT;

CREATE TABLE work (
    task       INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    state      TEXT    NOT NULL, -- not_started (after a permission to retake), started or done
    steps      INTEGER NOT NULL, -- questions answered, challenges played or claims made
    correct    INTEGER NOT NULL, -- how many of those were right, won or the rule
    changed_at TEXT    NOT NULL,
    detail     TEXT,             -- JSON: an unfinished quiz, or the latest claims
    PRIMARY KEY (task, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_by_player ON work (player);

-- The scoreboard's totals, by the run of a server that counted them. The first row has all that came
-- before this format, under a name that every copy of the file arrives at.
CREATE TABLE runs (
    name         TEXT PRIMARY KEY,
    number       INTEGER NOT NULL, -- rises in the order in which this file learnt of them
    won          INTEGER NOT NULL,
    lost         INTEGER NOT NULL,
    deleted_won  INTEGER NOT NULL, -- taken off the totals during this run, whenever they were played
    deleted_lost INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO runs SELECT hex(code_salt), 1, won, lost, 0, 0 FROM server;
ALTER TABLE server ADD COLUMN run TEXT; -- the name of the latest run on this file
UPDATE server SET run = hex(code_salt);
CREATE TRIGGER credit_run AFTER UPDATE OF won, lost ON server
WHEN new.won != old.won OR new.lost != old.lost
BEGIN
    UPDATE runs SET
        won = won + max(0, new.won - old.won),
        lost = lost + max(0, new.lost - old.lost),
        deleted_won = deleted_won + max(0, old.won - new.won),
        deleted_lost = deleted_lost + max(0, old.lost - new.lost)
    WHERE name = new.run;
END;

-- A pupil as their school lists them, and what undoing the latest import makes of them, as JSON.
-- code_seed is the rejoin code as a number. It is null for a code from an earlier format.
ALTER TABLE players ADD COLUMN listed_name TEXT;
ALTER TABLE players ADD COLUMN other_name TEXT;
ALTER TABLE players ADD COLUMN number INTEGER;
ALTER TABLE players ADD COLUMN place INTEGER;
ALTER TABLE players ADD COLUMN before_import TEXT;
ALTER TABLE players ADD COLUMN code_seed INTEGER;
UPDATE players SET listed_name = name, place = id & 0xffffffff WHERE listed AND NOT deleted;
