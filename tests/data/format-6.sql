-- A data file of format 6, with tasks, an ended lesson and an updated class list, as a server wrote it
-- but for the owner's key. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 6;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE attendance (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, lesson)
) STRICT, WITHOUT ROWID;
INSERT INTO "attendance" VALUES(1,2,0);
INSERT INTO "attendance" VALUES(2,2,0);
CREATE TABLE classes (
    id          INTEGER PRIMARY KEY,
    code        TEXT    NOT NULL,
    title       TEXT    NOT NULL,
    key_hash    BLOB,                       -- SHA-256 of the key that opens this class alone
    code_salt   BLOB    NOT NULL,
    last_player INTEGER NOT NULL DEFAULT 0, -- a number, which is never reused
    deleted     INTEGER NOT NULL DEFAULT 0  -- the blank row stays, so that the id is not reused either
, last_task INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "classes" VALUES(0,'QMT4V7','First class',NULL,X'3C75A027BEED42273CB92845795880E8',3,0,2);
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
, lesson INTEGER NOT NULL DEFAULT 1, tournament INTEGER, award TEXT NOT NULL DEFAULT 'point', after_lesson INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "games" VALUES(1,'2026-12-30T01:44:20Z','challenge','sticks','1 2 3','loses','33',1,NULL,'perfect','rival','A1 A3 A2 A2 A2 A2 A1 A3 A1 A3 A1 A3 A1 A3 A1 A3 A1','player','last_stick',0,2,NULL,'point',0);
INSERT INTO "games" VALUES(2,'2026-12-30T01:44:22Z','practice','sticks','1 2 3','loses','2',1,NULL,'classic','player','A1 A1','player','last_stick',0,2,NULL,'nothing',1);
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
, deleted INTEGER NOT NULL DEFAULT 0, charts TEXT, has_attendance INTEGER NOT NULL DEFAULT 0, list_only INTEGER NOT NULL DEFAULT 0, rules TEXT, marked_game TEXT, claims_shown TEXT NOT NULL DEFAULT 'none', automatic INTEGER NOT NULL DEFAULT 1, active_at TEXT NOT NULL DEFAULT '1970-01-01T00:00:00Z', ended_at TEXT) STRICT;
INSERT INTO "lessons" VALUES(1,'Lesson 1','2026-12-30T01:44:16Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0,NULL,'sticks','none',1,'2026-12-30T01:44:18.26664907Z','2026-12-30T01:44:18.26664907Z');
INSERT INTO "lessons" VALUES(2,'Sticks','2026-12-30T01:44:18Z',NULL,NULL,NULL,0,0,NULL,0,0,0,0,NULL,1,0,NULL,'sticks','none',0,'2026-12-30T01:44:22.515952506Z','2026-12-30T01:44:22.515952506Z');
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
, simulated INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0, first_lesson INTEGER NOT NULL DEFAULT 0, listed INTEGER NOT NULL DEFAULT 0, student_id TEXT, listed_name TEXT, other_name TEXT, number INTEGER, place INTEGER, before_import TEXT, code_seed INTEGER) STRICT;
INSERT INTO "players" VALUES(1,'LEUNG KA YAN',X'25240AF8B7560156FBE29A2CFEF9313168705EA230881397E766703CA69E2432',0,0,'2026-12-30T01:44:18Z',0,0,0,1,1,'0071','LEUNG KA YAN','梁家欣',2,2,'{"present":{"name":"LEUNG KA YAN","listing":{"entry":{"name":"LEUNG KA YAN","other_name":"梁家欣","student_id":"0071","number":1},"place":1}}}',98539869619);
INSERT INTO "players" VALUES(2,'HO CHI HO',X'94F9F951A82032B54A0CA0AAC7C1C7A60858970039030AB2655CF74723343089',0,0,'2026-12-30T01:44:18Z',0,0,0,1,1,'0072','HO CHI HO','何志豪',3,3,'{"present":{"name":"HO CHI HO","listing":{"entry":{"name":"HO CHI HO","other_name":"何志豪","student_id":"0072","number":2},"place":2}}}',27909527055);
INSERT INTO "players" VALUES(3,'CHAN YEE',X'CCC8DC05055429CEAE4511C0189D4F21B97D828506D7F1886521983977A35295',0,0,'2026-12-30T01:44:18Z',0,0,0,1,1,'0073','CHAN YEE','陳怡',1,1,'"absent"',103516390875);
CREATE TABLE runs (
    name         TEXT PRIMARY KEY,
    number       INTEGER NOT NULL, -- rises in the order in which this file learnt of them
    won          INTEGER NOT NULL,
    lost         INTEGER NOT NULL,
    deleted_won  INTEGER NOT NULL, -- taken off the totals during this run, whenever they were played
    deleted_lost INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "runs" VALUES('3C75A027BEED42273CB92845795880E8',1,0,0,0,0);
INSERT INTO "runs" VALUES('95177291647FEAD5E28D591F12866A60',2,2,1,0,0);
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
, host_key TEXT, stamp INTEGER, previous_stamp INTEGER, last_game INTEGER NOT NULL DEFAULT 0, last_game_in_figures INTEGER NOT NULL DEFAULT 0, has_studies INTEGER NOT NULL DEFAULT 0, has_main_games INTEGER NOT NULL DEFAULT 0, run TEXT) STRICT;
INSERT INTO "server" VALUES(1,2,1,X'3C75A027BEED42273CB92845795880E8','key-of-the-sample-file',8447280450162625169,2084353975923109736,2,0,1,1,'95177291647FEAD5E28D591F12866A60');
CREATE TABLE studies (
    lesson INTEGER NOT NULL,
    player INTEGER NOT NULL,
    study  TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
INSERT INTO "studies" VALUES(2,1,'[{"game":"sticks","evidence":[{"at":32,"right":true,"dealt":true,"odds":3},{"at":27,"right":true,"dealt":true,"odds":3},{"at":23,"right":true,"dealt":true,"odds":3},{"at":20,"right":true,"dealt":true,"odds":3},{"at":16,"right":true,"dealt":true,"odds":3},{"at":12,"right":true,"dealt":true,"odds":3},{"at":8,"right":true,"dealt":true,"odds":3},{"at":4,"right":true,"dealt":true,"odds":3},{"at":191,"right":true,"dealt":true,"odds":4},{"at":72,"right":true,"dealt":true,"odds":4},{"at":102,"right":true,"dealt":true,"odds":4},{"at":41,"right":true,"dealt":true,"odds":4},{"at":120,"right":true,"dealt":true,"odds":4},{"at":98,"right":true,"dealt":true,"odds":4},{"at":109,"right":true,"dealt":true,"odds":4},{"at":44,"right":true,"dealt":true,"odds":4}],"conjectures":{"counts":{"claims":1,"rule_found_at":1,"quizzes":1,"quiz_right":8},"claims":[{"text":"4n+1","up_to":200,"counterexample":null,"is_the_rule":true}],"quizzes":[8],"is_task_marked":true}}]');
INSERT INTO "studies" VALUES(2,2,'[{"game":"sticks","evidence":[{"at":172,"right":false,"dealt":true,"odds":4},{"at":153,"right":true,"dealt":true,"odds":4}],"conjectures":null}]');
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
INSERT INTO "tasks" VALUES(1,'claim','sticks','1 2 3','loses','21','Find the rule 1 (sticks)','2026-12-30T01:44:18.269827112Z',NULL,2.0,3);
INSERT INTO "tasks" VALUES(2,'quiz','sticks','1 2 3','loses','21','Quiz 1','2026-12-30T01:44:18.272468037Z',NULL,1.0,NULL);
CREATE TABLE usage (
    player INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    bytes  INTEGER NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT, WITHOUT ROWID;
INSERT INTO "usage" VALUES(1,2,397);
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
INSERT INTO "work" VALUES(1,1,'done',1,1,'2026-12-30T01:44:20.39236995Z','{"claims":[{"text":"4n+1","up_to":200,"counterexample":null,"is_the_rule":true}]}');
INSERT INTO "work" VALUES(2,1,'done',8,8,'2026-12-30T01:44:21.753125792Z',NULL);
INSERT INTO "work" VALUES(2,2,'started',2,1,'2026-12-30T01:44:22.20686448Z','{"quiz":{"questions":[[172],[153],[54],[117],[67],[63],[132],[193]],"answers":[null,null]}}');
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
CREATE INDEX games_by_lesson ON games (lesson);
CREATE INDEX figures_by_player ON figures (player);
CREATE INDEX studies_by_player ON studies (player);
CREATE INDEX attendance_by_lesson ON attendance (lesson, removed);
CREATE INDEX work_by_player ON work (player);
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
COMMIT;
