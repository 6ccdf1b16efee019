-- A data file of format 1, as a server wrote it. Never edit it.
PRAGMA application_id = 1280529483;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
) STRICT;
INSERT INTO server VALUES(1,6,4,X'5c556a76da8883e079649404e9b3bc63');
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;
INSERT INTO players VALUES(1,'Zoë O''Neil',X'ec2756a0a4acbeca965f7ba5c5c4c3fd6d88d6daef04b42eb49e50506b286335',1,0,'2026-12-25T08:19:42Z');
INSERT INTO players VALUES(2,'=1+1',X'fb0871ea11cf4c1f6df4c9c8c36d0ad7faf450ca1f3bb564a5a215201b2b5510',0,0,'2026-12-25T08:19:42Z');
INSERT INTO players VALUES(3,'李明, "Ming"',X'64d124e9058840df2ee2635f5b5487b47fb5dcccc9f97f6726b5cd135915c589',0,0,'2026-12-25T08:19:42Z');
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
) STRICT;
INSERT INTO games VALUES(1,'2026-12-25T08:19:42Z','challenge','sticks','1 2 3','loses','38',1,NULL,'perfect','player','A1 A1 A3 A2 A2 A1 A3 A2 A2 A2 A2 A1 A3 A2 A2 A2 A2 A2 A2 A1','player','last_stick',0);
INSERT INTO games VALUES(2,'2026-12-25T08:19:42Z','challenge','sticks','1 2 3','loses','35',1,NULL,'perfect','player','A2 A1 A3 A2 A2 A2 A2 A1 A3 A2 A2 A2 A2 A2 A2 A1 A3 A1','player','last_stick',0);
INSERT INTO games VALUES(3,'2026-12-25T08:19:42Z','challenge','sticks','1 2 3','loses','29',1,NULL,'perfect','rival','A1 A3 A2 A2 A2 A2 A2 A2 A2 A2 A2 A2 A2 A2 A1','player','last_stick',0);
INSERT INTO games VALUES(4,'2026-12-25T08:19:42Z','practice','nim','any','wins','3 4 5',1,NULL,'perfect','player','A2 C2','rival','resigned',1);
INSERT INTO games VALUES(5,'2026-12-25T08:19:42Z','practice','gaps','1 3 4','wins','3',1,NULL,'perfect','player','A3','player','last_stick',0);
INSERT INTO games VALUES(6,'2026-12-25T08:19:42Z','practice','candies','1 2 3 4','loses','21',1,NULL,'perfect','player','A4 A1 A4 A1 A4 A1 A4 A1','rival','last_stick',0);
INSERT INTO games VALUES(7,'2026-12-25T08:19:42Z','match','sticks','1 2 3','loses','17',1,2,NULL,'player','A2','player','resigned',0);
INSERT INTO games VALUES(8,'2026-12-25T08:19:42Z','challenge','marienbad','any','loses','12 6 5 15',2,NULL,'perfect',NULL,'',NULL,'quit',0);
CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
COMMIT;
