//! Every reply to a player has a bound, however large the game.
