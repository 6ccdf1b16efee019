-- A data file of format 2, as a server wrote it but for the key. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT) STRICT;
INSERT INTO server VALUES(1,3,1,X'ad30b8ccdc09c715131a13e1fb092cbd','key-of-the-sample-file');
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO players VALUES(1,'Ann',X'724f19cddf8a98761b57fc3033603a5d93eab07ecc4f51d4e7c0e188f085a8a1',0,0,'2026-12-25T09:38:52Z',0,0);
INSERT INTO players VALUES(2,'Sim 01 expert',X'af51a6b1310a6e5fc51dea3001e7517fc9320d62f4dbbf2ec9e2cd392c0d4fd5',0,0,'2026-12-25T09:38:52Z',1,0);
INSERT INTO players VALUES(3,'Cy',X'33d5e34123b5287a7a597f4d2fddfa55d65970baab2c79b37cad4f2ec80676da',0,0,'2026-12-25T09:38:52Z',0,1);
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
INSERT INTO games VALUES(1,'2026-12-25T09:38:52Z','challenge','sticks','1 2 3','loses','21',1,NULL,'perfect','rival','A2 A2 A1 A3 A2 A2 A1 A3 A2 A2 A1','player','last_stick',0,1,NULL);
INSERT INTO games VALUES(2,'2026-12-25T09:38:52Z','challenge','sticks','1 2 3','loses','23',1,NULL,'perfect','player','A2 A2 A2 A2 A2 A2 A2 A2 A2 A1 A3 A1','player','last_stick',0,1,NULL);
INSERT INTO games VALUES(3,'2026-12-25T09:38:52Z','match','sticks','1 2 3','loses','26',1,2,NULL,NULL,'','player','resigned',0,2,1);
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
INSERT INTO lessons VALUES(1,'Lesson 1','2026-12-25T09:38:51Z',NULL,NULL,NULL,0,0,NULL,0,0,0);
INSERT INTO lessons VALUES(2,'7B','2026-12-25T09:38:52Z','nim',0,1,1,1,'Look up',1,600000,1);
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
COMMIT;
