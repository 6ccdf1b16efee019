-- A data file of format 2, as the release f182046 wrote it but for the key. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    ended_at   TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    kind       TEXT    NOT NULL, -- practice, challenge or match
    game       TEXT    NOT NULL,
    take       TEXT    NOT NULL, -- '1 2 3', or any
    last_stick TEXT    NOT NULL, -- wins or loses
    piles      TEXT    NOT NULL, -- '3 4 5', at the start
    player     INTEGER REFERENCES players ON DELETE SET NULL,
    rival      INTEGER REFERENCES players ON DELETE SET NULL,
    computer   TEXT,             -- the rival's level, if it was the computer
    first      TEXT,             -- player or rival; null if nobody had chosen
    moves      TEXT    NOT NULL, -- 'A2 C1'
    winner     TEXT,             -- player or rival; null if abandoned
    ending     TEXT    NOT NULL,
    hinted     INTEGER NOT NULL
, lesson INTEGER NOT NULL DEFAULT 1, tournament INTEGER) STRICT;
INSERT INTO "games" VALUES(1,'2026-12-25T16:22:29Z','practice','sticks','1 2 3','loses','10',1,NULL,'classic','player','A1 A1 A3 A1 A3 A1','player','last_stick',0,1,NULL);
INSERT INTO "games" VALUES(2,'2026-12-25T16:22:29Z','challenge','sticks','1 2 3','loses','32',1,NULL,'perfect','player','A3 A1 A3 A1 A3 A1 A3 A2 A2 A2 A2 A1 A3 A1 A3 A1','player','last_stick',0,1,NULL);
INSERT INTO "games" VALUES(3,'2026-12-25T16:22:29Z','challenge','sticks','1 2 3','loses','33',1,NULL,'perfect','rival','A2 A2 A2 A2 A2 A2 A1 A3 A1 A3 A2 A2 A2 A2 A2 A2 A1','player','last_stick',0,1,NULL);
INSERT INTO "games" VALUES(4,'2026-12-25T16:22:29Z','challenge','sticks','1 2 3','loses','33',1,NULL,'perfect','rival','A2 A1 A1 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','rival','last_stick',0,1,NULL);
INSERT INTO "games" VALUES(5,'2026-12-25T16:22:30Z','challenge','sticks','1 2 3','loses','20',2,NULL,'perfect','player','A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','player','last_stick',0,2,NULL);
INSERT INTO "games" VALUES(6,'2026-12-25T16:22:30Z','practice','sticks','1 2 3','loses','7',2,NULL,'classic','player','A1 A1 A1 A3 A1','rival','last_stick',0,2,NULL);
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
INSERT INTO "lessons" VALUES(1,'Lesson 1','2026-12-25T16:22:26Z',NULL,NULL,NULL,0,0,NULL,0,0,0);
INSERT INTO "lessons" VALUES(2,'Tuesday','2026-12-25T16:22:29Z',NULL,NULL,NULL,0,0,NULL,0,0,0);
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "players" VALUES(1,'Ann',X'773E3907720599ABBAAE720704CA0FEF619BF4E6602146C97F61074CC2381AD6',0,0,'2026-12-25T16:22:29Z',0,0);
INSERT INTO "players" VALUES(2,'Zoë',X'D20F101861F9A36D8AD240E278DD73ECFC52BF174B09DB0BE3E660C35AAE9A76',0,0,'2026-12-25T16:22:30Z',0,0);
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT) STRICT;
INSERT INTO "server" VALUES(1,4,2,X'69217D2168A242E0AF10741FD2940545','key-of-the-sample-file');
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
COMMIT;
