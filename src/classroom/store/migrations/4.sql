-- The id of a player or a lesson is its class's id times 2^32, plus its number in that class. The
-- first class is 0, so what is already stored belongs to it as it stands.
CREATE TABLE classes (
    id          INTEGER PRIMARY KEY,
    code        TEXT    NOT NULL,
    title       TEXT    NOT NULL,
    key_hash    BLOB,                       -- SHA-256 of the key that opens this class alone
    code_salt   BLOB    NOT NULL,
    last_player INTEGER NOT NULL DEFAULT 0, -- a number, which is never reused
    deleted     INTEGER NOT NULL DEFAULT 0  -- the blank row stays, so that the id is not reused either
) STRICT;

INSERT INTO classes (id, code, title, code_salt, last_player)
SELECT 0,
       (SELECT group_concat(substr('23456789CDFHJKMNPQRTVWXY', 1 + (random() & 65535) % 24, 1), '')
        FROM (VALUES (1), (2), (3), (4), (5), (6))),
       'First class', code_salt, last_player
FROM server;

-- The server's own copy of the salt stays, since it tells this file from any other.
ALTER TABLE server DROP COLUMN last_player;

ALTER TABLE players ADD COLUMN listed INTEGER NOT NULL DEFAULT 0; -- on the class list
ALTER TABLE players ADD COLUMN student_id TEXT;

ALTER TABLE lessons ADD COLUMN list_only INTEGER NOT NULL DEFAULT 0;
