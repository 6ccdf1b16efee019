-- A data file of format 5, with claims, a quiz and a lesson's own rules, as a server wrote it but for
-- the owner's key. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 5;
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
INSERT INTO "classes" VALUES(0,'DD7C4R','First class',NULL,X'ED483789B550974A07877D62717E6939',2,0);
INSERT INTO "classes" VALUES(1,'JVHNQF','8C',X'DDDD19C000EBEED77225B2088EE9939C0B7192B89A74A584FE0C85CD2301BF4C',X'ED483789B550974A07877D62717E6939',2,0);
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
INSERT INTO "games" VALUES(1,'2026-12-25T16:11:49Z','practice','sticks','1 2 3','loses','10',1,NULL,'classic','player','A1 A1 A3 A1 A3 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(2,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','20',1,NULL,'perfect','player','A3 A1 A3 A1 A3 A1 A3 A2 A2 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(3,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','29',1,NULL,'perfect','rival','A2 A2 A1 A3 A1 A3 A1 A3 A2 A2 A1 A3 A2 A2 A1','player','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(4,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','30',1,NULL,'perfect','player','A1 A1 A1 A2 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','rival','last_stick',0,1,NULL,'point');
INSERT INTO "games" VALUES(5,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','18',2,NULL,'perfect','player','A1 A2 A2 A1 A3 A1 A3 A2 A2 A1','player','last_stick',0,2,NULL,'point');
INSERT INTO "games" VALUES(6,'2026-12-25T16:11:49Z','practice','sticks','1 2 3','loses','7',2,NULL,'classic','player','A1 A1 A1 A3 A1','rival','last_stick',0,2,NULL,'point');
INSERT INTO "games" VALUES(7,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','25',4294967297,NULL,'perfect','rival','A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','player','last_stick',0,4294967297,NULL,'point');
INSERT INTO "games" VALUES(8,'2026-12-25T16:11:49Z','challenge','sticks','1 2 3','loses','22',4294967297,NULL,'perfect','player','A1 A1 A3 A2 A2 A1 A3 A2 A2 A2 A2 A1','player','last_stick',0,4294967297,NULL,'point');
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
, deleted INTEGER NOT NULL DEFAULT 0, charts TEXT, has_attendance INTEGER NOT NULL DEFAULT 0, list_only INTEGER NOT NULL DEFAULT 0, rules TEXT, marked_game TEXT, claims_shown TEXT NOT NULL DEFAULT 'none') STRICT;
INSERT INTO "lessons" VALUES(1,'Lesson 1','2026-12-25T16:11:46Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0,NULL,'sticks','none');
INSERT INTO "lessons" VALUES(2,'Tuesday','2026-12-25T16:11:49Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0,NULL,'sticks','none');
INSERT INTO "lessons" VALUES(4294967297,'Lesson 1','2026-12-25T16:11:49Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0,'1-5 wins','ours 1-5 wins','none');
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0, first_lesson INTEGER NOT NULL DEFAULT 0, listed INTEGER NOT NULL DEFAULT 0, student_id TEXT) STRICT;
INSERT INTO "players" VALUES(1,'Ann',X'337AA14C7E16B27FE54C041390AA01082795A8B0116B0AD726A58B44E4BB9794',0,0,'2026-12-25T16:11:49Z',0,0,0,1,0,NULL);
INSERT INTO "players" VALUES(2,'Zoë',X'F00B41344460A1056BB48C0CFE72EB39CEFD4E57740EFE4492EA4290301B5A82',0,0,'2026-12-25T16:11:49Z',0,0,0,2,0,NULL);
INSERT INTO "players" VALUES(4294967297,'Ann Lee',X'BF9AFEB4AED81118A74580B89F2254B58B08FDCA93B120A7C20EF1EF28C0200D',0,0,'2026-12-25T16:11:49Z',0,0,0,4294967297,1,'007');
INSERT INTO "players" VALUES(4294967298,'Bo Chen',X'8E0E8018546A949D983ABEA502FED3911EE1867C56C6D521ED09A35407621F45',0,0,'2026-12-25T16:11:49Z',0,0,0,4294967297,1,'008');
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT, stamp INTEGER, previous_stamp INTEGER, last_game INTEGER NOT NULL DEFAULT 0, last_game_in_figures INTEGER NOT NULL DEFAULT 0, has_studies INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "server" VALUES(1,6,2,X'ED483789B550974A07877D62717E6939','key-of-the-sample-file',8610800442034358281,2101569400765156052,8,0,1);
CREATE TABLE studies (
    lesson INTEGER NOT NULL,
    player INTEGER NOT NULL,
    study  TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
INSERT INTO "studies" VALUES(1,1,'[{"game":"sticks","evidence":[{"at":10,"right":true,"dealt":false,"odds":3},{"at":8,"right":true,"dealt":true,"odds":3},{"at":4,"right":true,"dealt":false,"odds":3},{"at":20,"right":true,"dealt":true,"odds":3},{"at":16,"right":true,"dealt":true,"odds":3},{"at":12,"right":true,"dealt":true,"odds":3},{"at":3,"right":true,"dealt":true,"odds":3},{"at":27,"right":true,"dealt":true,"odds":3},{"at":24,"right":true,"dealt":true,"odds":3},{"at":11,"right":true,"dealt":true,"odds":3},{"at":30,"right":true,"dealt":true,"odds":3},{"at":28,"right":false,"dealt":true,"odds":3}],"conjectures":null}]');
INSERT INTO "studies" VALUES(2,2,'[{"game":"sticks","evidence":[{"at":18,"right":true,"dealt":true,"odds":3},{"at":15,"right":true,"dealt":true,"odds":3},{"at":12,"right":true,"dealt":true,"odds":3},{"at":8,"right":true,"dealt":true,"odds":3},{"at":3,"right":true,"dealt":true,"odds":3},{"at":7,"right":false,"dealt":false,"odds":3}],"conjectures":null}]');
INSERT INTO "studies" VALUES(4294967297,4294967297,'[{"game":"sticks","evidence":[{"at":24,"right":true,"dealt":true,"odds":3},{"at":20,"right":true,"dealt":true,"odds":3},{"at":16,"right":true,"dealt":true,"odds":3},{"at":12,"right":true,"dealt":true,"odds":3},{"at":8,"right":true,"dealt":true,"odds":3},{"at":4,"right":true,"dealt":true,"odds":3},{"at":22,"right":true,"dealt":true,"odds":3},{"at":15,"right":true,"dealt":true,"odds":3},{"at":7,"right":true,"dealt":true,"odds":3},{"at":3,"right":true,"dealt":true,"odds":3},{"at":88,"right":true,"dealt":true,"odds":4},{"at":141,"right":true,"dealt":true,"odds":4},{"at":193,"right":true,"dealt":true,"odds":4},{"at":66,"right":true,"dealt":true,"odds":4},{"at":42,"right":true,"dealt":true,"odds":4},{"at":181,"right":true,"dealt":true,"odds":4},{"at":92,"right":true,"dealt":true,"odds":4},{"at":170,"right":true,"dealt":true,"odds":4}],"conjectures":{"counts":{"claims":2,"rule_found_at":2,"quizzes":1,"quiz_right":8},"claims":[{"text":"4 8 12","up_to":12,"counterexample":{"pile":1,"is_won":false},"is_the_rule":false},{"text":"1 5 9 13 17","up_to":17,"counterexample":null,"is_the_rule":true}],"quizzes":[8]}}]');
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
CREATE INDEX figures_by_player ON figures (player);
CREATE INDEX studies_by_player ON studies (player);
COMMIT;
