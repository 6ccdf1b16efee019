-- A data file of format 4 with two classes, as a server wrote it but for the owner's key. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 4;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE attendance (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    PRIMARY KEY (player, lesson)
) STRICT, WITHOUT ROWID;
INSERT INTO "attendance" VALUES(1,1);
INSERT INTO "attendance" VALUES(1,2);
INSERT INTO "attendance" VALUES(2,2);
INSERT INTO "attendance" VALUES(4294967297,4294967297);
CREATE TABLE classes (
    id          INTEGER PRIMARY KEY,
    code        TEXT    NOT NULL,
    title       TEXT    NOT NULL,
    key_hash    BLOB,                       -- SHA-256 of the key that opens this class alone
    code_salt   BLOB    NOT NULL,
    last_player INTEGER NOT NULL DEFAULT 0, -- a number, which is never reused
    deleted     INTEGER NOT NULL DEFAULT 0  -- the blank row stays, so that the id is not reused either
) STRICT;
INSERT INTO "classes" VALUES(0,'3DWT8H','First class',NULL,X'5355B2DBADE3D1683F6C40099C2704E4',2,0);
INSERT INTO "classes" VALUES(1,'XFF5T5','8C',X'25E8F59ADB324AC43847864DDC78B460A7E7185003257EA8C3A15652B441B86D',X'5355B2DBADE3D1683F6C40099C2704E4',2,0);
CREATE TABLE figures (
    lesson   INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    progress TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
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
, lesson INTEGER NOT NULL DEFAULT 1, tournament INTEGER, award TEXT NOT NULL DEFAULT 'point') STRICT;
INSERT INTO "games" VALUES(1,'2026-12-25T16:11:39Z','practice','sticks','1 2 3','loses','10',1,NULL,'classic','player','A1 A1 A3 A1 A3 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(2,'2026-12-25T16:11:39Z','challenge','sticks','1 2 3','loses','32',1,NULL,'perfect','player','A3 A1 A3 A1 A3 A1 A3 A2 A2 A1 A3 A2 A2 A1 A3 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(3,'2026-12-25T16:11:39Z','challenge','sticks','1 2 3','loses','34',1,NULL,'perfect','player','A1 A1 A3 A2 A2 A1 A3 A1 A3 A2 A2 A2 A2 A1 A3 A1 A3 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(4,'2026-12-25T16:11:39Z','challenge','sticks','1 2 3','loses','29',1,NULL,'perfect','rival','A2 A1 A1 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','rival','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(5,'2026-12-25T16:11:40Z','challenge','sticks','1 2 3','loses','25',2,NULL,'perfect','rival','A2 A2 A2 A2 A1 A3 A1 A3 A1 A3 A2 A2 A1','player','last_stick',0,2,NULL,'point');
INSERT INTO "games" VALUES(6,'2026-12-25T16:11:40Z','practice','sticks','1 2 3','loses','7',2,NULL,'classic','player','A1 A1 A1 A3 A1','rival','last_stick',0,2,NULL,'point');
INSERT INTO "games" VALUES(7,'2026-12-25T16:11:40Z','challenge','sticks','1 2 3','loses','33',4294967297,NULL,'perfect','rival','A1 A3 A2 A2 A1 A3 A1 A3 A1 A3 A2 A2 A1 A3 A2 A2 A1','player','last_stick',0,4294967297,NULL,'point');
INSERT INTO "games" VALUES(8,'2026-12-25T16:11:40Z','challenge','sticks','1 2 3','loses','38',4294967297,NULL,'perfect','player','A1 A1 A3 A2 A2 A1 A3 A1 A3 A1 A3 A1 A3 A2 A2 A2 A2 A2 A2 A1','player','last_stick',0,4294967297,NULL,'point');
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
, deleted INTEGER NOT NULL DEFAULT 0, charts TEXT, has_attendance INTEGER NOT NULL DEFAULT 0, list_only INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "lessons" VALUES(1,'Lesson 1','2026-12-25T16:11:36Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0);
INSERT INTO "lessons" VALUES(2,'Tuesday','2026-12-25T16:11:39Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0);
INSERT INTO "lessons" VALUES(4294967297,'Lesson 1','2026-12-25T16:11:40Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0);
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0, first_lesson INTEGER NOT NULL DEFAULT 0, listed INTEGER NOT NULL DEFAULT 0, student_id TEXT) STRICT;
INSERT INTO "players" VALUES(1,'Ann',X'3C363ABC3451C781D0466C9ECF029C13F7CFC4295E333AB1B73417386A594BC4',0,0,'2026-12-25T16:11:39Z',0,0,0,1,0,NULL);
INSERT INTO "players" VALUES(2,'Zoë',X'91AFEC578613E15B76170D8AFC3D636A03F1267E01260BDC73DB49280F445C6B',0,0,'2026-12-25T16:11:40Z',0,0,0,2,0,NULL);
INSERT INTO "players" VALUES(4294967297,'Ann Lee',X'E29480202499969158F63F4862F16CEB04636A969EF364109187B05263F2D01C',0,0,'2026-12-25T16:11:40Z',0,0,0,4294967297,1,'007');
INSERT INTO "players" VALUES(4294967298,'Bo Chen',X'2A2558858BD64028F53941BD065FE447DC48B1D18D2336D488DF14CEBDA912AA',0,0,'2026-12-25T16:11:40Z',0,0,0,4294967297,1,'008');
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT, stamp INTEGER, previous_stamp INTEGER, last_game INTEGER NOT NULL DEFAULT 0, last_game_in_figures INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "server" VALUES(1,6,2,X'5355B2DBADE3D1683F6C40099C2704E4','key-of-the-sample-file',6013424328951914806,6618931120412861900,8,0);
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
CREATE INDEX figures_by_player ON figures (player);
COMMIT;
