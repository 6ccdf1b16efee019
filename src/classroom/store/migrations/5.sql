-- What each pupil has shown in each lesson, as JSON: positions met, claims and quizzes. For the games
-- that are stored already it is worked out after this, and has_studies is then set.
CREATE TABLE studies (
    lesson INTEGER NOT NULL,
    player INTEGER NOT NULL,
    study  TEXT    NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT;
CREATE INDEX studies_by_player ON studies (player);

ALTER TABLE server ADD COLUMN has_studies INTEGER NOT NULL DEFAULT 0;
UPDATE server SET has_studies = NOT EXISTS (SELECT * FROM games);

ALTER TABLE lessons ADD COLUMN rules TEXT;       -- '1-5 wins', if the teacher made them up
ALTER TABLE lessons ADD COLUMN marked_game TEXT; -- the game in force, whose marks the gradebook has
ALTER TABLE lessons ADD COLUMN claims_shown TEXT NOT NULL DEFAULT 'none'; -- or wrong, or all

-- An earlier lesson that followed the configuration is taken to be of the game most often dealt in it.
UPDATE lessons SET marked_game = coalesce(game, (
    SELECT game FROM games WHERE lesson = lessons.id
    GROUP BY game ORDER BY sum(kind != 'practice') DESC, count(*) DESC LIMIT 1));
