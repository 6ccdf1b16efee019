-- A data file of format 3, as a server wrote it but for the key. Player 3 is deleted and not yet
-- erased, and the last game is not yet in the figures. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE attendance (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    PRIMARY KEY (player, lesson)
) STRICT, WITHOUT ROWID;
INSERT INTO "attendance" VALUES(1,1);
INSERT INTO "attendance" VALUES(1,2);
INSERT INTO "attendance" VALUES(2,1);
INSERT INTO "attendance" VALUES(2,2);
CREATE TABLE figures (
    lesson   INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    progress TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
INSERT INTO "figures" VALUES(1,1,2,0,'{"counted":2,"games":{"won":2,"lost":0},"challenges":{"won":2,"lost":0},"matches":{"won":0,"lost":0},"points":2,"limited_points":0,"limited_by_opponent":{},"choices":0,"streaks":[["sticks",{"wins":2,"mastered":false}]],"streak":2,"marks":{"opening":{"had":6,"taken":6},"endgame":{"had":4,"taken":4},"run":6},"tournaments":{}}');
INSERT INTO "figures" VALUES(1,2,0,1,'{"counted":1,"games":{"won":0,"lost":1},"challenges":{"won":0,"lost":0},"matches":{"won":0,"lost":0},"points":0,"limited_points":0,"limited_by_opponent":{},"choices":0,"streaks":[],"streak":0,"marks":{"opening":{"had":0,"taken":0},"endgame":{"had":0,"taken":0},"run":0},"tournaments":{}}');
INSERT INTO "figures" VALUES(2,1,3,0,'{"counted":3,"games":{"won":3,"lost":0},"challenges":{"won":0,"lost":0},"matches":{"won":3,"lost":0},"points":3,"limited_points":0,"limited_by_opponent":{},"choices":2,"streaks":[],"streak":0,"marks":{"opening":{"had":1,"taken":1},"endgame":{"had":0,"taken":0},"run":1},"tournaments":{"1":{"matches":1,"points":1}}}');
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
INSERT INTO "games" VALUES(1,'2026-12-25T14:49:38Z','challenge','sticks','1 2 3','loses','21',1,NULL,'perfect','rival','A1 A3 A2 A2 A1 A3 A2 A2 A1 A3 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(2,'2026-12-25T14:49:38Z','challenge','sticks','1 2 3','loses','21',1,NULL,'perfect','rival','A2 A2 A1 A3 A2 A2 A2 A2 A2 A2 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(3,'2026-12-25T14:49:38Z','practice','sticks','1 2 3','loses','1',2,NULL,'classic','player','A1','rival','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(4,'2026-12-25T14:49:39Z','match','sticks','1 2 3','loses','29',1,3,NULL,'rival','A1 A3','player','resigned',0,2,1,'point');
INSERT INTO "games" VALUES(5,'2026-12-25T14:49:40Z','match','sticks','1 2 3','loses','20',3,1,NULL,'player','A3 A1 A3','rival','resigned',0,2,NULL,'point');
INSERT INTO "games" VALUES(6,'2026-12-25T14:49:40Z','match','sticks','1 2 3','loses','38',1,3,NULL,NULL,'','player','resigned',0,2,NULL,'point');
INSERT INTO "games" VALUES(7,'2026-12-25T14:49:42Z','practice','sticks','1 2 3','loses','2',1,NULL,'classic','player','A1 A1','player','last_stick',0,2,NULL,'point');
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
, deleted INTEGER NOT NULL DEFAULT 0, charts TEXT, has_attendance INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "lessons" VALUES(1,'Lesson 1','2026-12-25T14:49:38Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,'{"pile_size":{"sticks":{"1":{"at":1,"seen":3,"won":0},"3":{"at":3,"seen":1,"won":1},"4":{"at":4,"seen":1,"won":1},"5":{"at":5,"seen":2,"won":0},"7":{"at":7,"seen":2,"won":2},"9":{"at":9,"seen":2,"won":0},"11":{"at":11,"seen":1,"won":1},"12":{"at":12,"seen":1,"won":1},"13":{"at":13,"seen":2,"won":0},"15":{"at":15,"seen":1,"won":1},"16":{"at":16,"seen":1,"won":1},"17":{"at":17,"seen":2,"won":0},"19":{"at":19,"seen":1,"won":1},"20":{"at":20,"seen":1,"won":1},"21":{"at":21,"seen":2,"won":0}}}}',1);
INSERT INTO "lessons" VALUES(2,'7B','2026-12-25T14:49:38Z',NULL,0,NULL,1,0,NULL,1,598299,1,0,'{}',1);
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0, first_lesson INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "players" VALUES(1,'Ann',X'5317D687E63E1A6C3AF3397BDE86B0F7AF4315B77BFA82D6B9B58B5D1434D18F',1,0,'2026-12-25T14:49:38Z',0,0,0,1);
INSERT INTO "players" VALUES(2,'علی‌رضا',X'B731C8AA00F9E611C231711269235A3AE6522CFE9F0622970FF5960B917FF835',0,0,'2026-12-25T14:49:38Z',0,0,0,1);
INSERT INTO "players" VALUES(3,'',X'',0,0,'',0,0,1,1);
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT, stamp INTEGER, previous_stamp INTEGER, last_player INTEGER NOT NULL DEFAULT 0, last_game INTEGER NOT NULL DEFAULT 0, last_game_in_figures INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "server" VALUES(1,7,2,X'A25DA8C8669CBD82E91B6830207DE68F','key-of-the-sample-file',5012558687050264537,3061096565207598922,3,7,6);
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
CREATE INDEX figures_by_player ON figures (player);
COMMIT;
