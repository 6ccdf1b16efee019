-- The two stamps tell this file's own -wal from that of another copy. The two ids are never reused.
ALTER TABLE server ADD COLUMN stamp INTEGER;
ALTER TABLE server ADD COLUMN previous_stamp INTEGER;
ALTER TABLE server ADD COLUMN last_player INTEGER NOT NULL DEFAULT 0;
ALTER TABLE server ADD COLUMN last_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE server ADD COLUMN last_game_in_figures INTEGER NOT NULL DEFAULT 0;

UPDATE server SET
    last_player = (SELECT coalesce(max(id), 0) FROM players),
    last_game = (SELECT coalesce(max(id), 0) FROM games);

-- A deleted player or lesson is blanked at once. The row stays until its games have been erased.
ALTER TABLE players ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lessons ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN award TEXT NOT NULL DEFAULT 'point'; -- or limited_point, or nothing

-- What each lesson's games add up to, as JSON. It can all be rebuilt from the games.
ALTER TABLE lessons ADD COLUMN charts TEXT;
CREATE TABLE figures (
    lesson   INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    progress TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
CREATE INDEX figures_by_player ON figures (player);

-- Who was connected during each lesson. Earlier formats did not record it.
ALTER TABLE lessons ADD COLUMN has_attendance INTEGER NOT NULL DEFAULT 0;
UPDATE lessons SET has_attendance = NOT EXISTS (SELECT * FROM players);
CREATE TABLE attendance (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    PRIMARY KEY (player, lesson)
) STRICT, WITHOUT ROWID;

-- Times have whole seconds, so a tie goes to the earlier lesson, whose gradebook then loses nobody.
ALTER TABLE players ADD COLUMN first_lesson INTEGER NOT NULL DEFAULT 0;
UPDATE players SET first_lesson =
    (SELECT coalesce(max(id), 0) FROM lessons WHERE started_at < players.joined_at);
