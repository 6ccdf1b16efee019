-- "LSTK", which tells this file from another program's.
PRAGMA application_id = 1280529483;

CREATE TABLE server (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    won       INTEGER NOT NULL, -- the scoreboard, guests included
    lost      INTEGER NOT NULL,
    code_salt BLOB    NOT NULL
) STRICT;

INSERT INTO server VALUES (1, 0, 0, randomblob(16));

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT    NOT NULL,
    code_hash  BLOB    NOT NULL, -- SHA-256 of the salt and the code
    guest_won  INTEGER NOT NULL, -- their tally when they took the name
    guest_lost INTEGER NOT NULL,
    joined_at  TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;

-- A match is one row. Each row has its own rules, so it outlives the configuration.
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

CREATE INDEX games_by_player ON games (player, winner);
CREATE INDEX games_by_rival ON games (rival, winner) WHERE rival IS NOT NULL;
