// Generated from the server's Rust types. To update it, run: UPDATE_TYPES=1 cargo test --lib types

export type AddressChoice = { address: string, interface: string, };

/**
 * The address that pupils are given, and those that the teacher may choose in its place.
 */
export type AddressReport = { url: string, nc: string, chosen: string | null, choices: Array<AddressChoice>, };

/**
 * What a bar stands for. With several piles, the nim-sum plays the part of the pile's size.
 */
export type Axis = "pile_size" | "nim_sum";

export type Bar = { at: number, seen: number, won: number, };

/**
 * The class's board, and how to join.
 */
export type BoardReport = { url: string, nc: string, local_only: boolean, won: number, lost: number, online: number, game: string, rules: string,
/**
 * How many of those online have a name, listed or not.
 */
named: number, players: Array<string>, top: Array<Standing>,
/**
 * This many more share the last place in `top`.
 */
top_more: number, matches_in_progress: number, matches: Array<MatchSummary>, lesson: string, pause: string | null, tournament: Standings | null,
/**
 * This is null until the teacher reveals it.
 */
chart: Chart | null, door_closed: boolean, };

export type Chart = { by: Axis, bars: Array<Bar>, };

/**
 * What a player is doing. Those who are easiest to get a match with sort first.
 */
export type Doing = "waiting" | "ready" | "practice" | "challenge" | "match";

export type JudgedMove = { own: boolean, chance: boolean,
/**
 * These are the piles before the move.
 */
piles: Piles, verdict: Verdict,
/**
 * Only the first 16 are listed, by pile and then by count.
 */
winning_moves: Array<Taking>, pile: string, count: number, };

/**
 * One row of the list of lessons.
 */
export type LessonHeading = { id: LessonId, title: string, started_at: string, };

/**
 * A lesson's number. The lesson in progress has the highest.
 */
export type LessonId = number;

/**
 * The lesson in progress, and how the server is doing.
 */
export type LessonReport = { saving: boolean,
/**
 * What the teacher should know about the data file, in whole sentences.
 */
storage_problem: string | null, url: string, id: LessonId, title: string, game: string, games: Array<string>, hints: boolean, aliases: boolean, door_closed: boolean, chart_revealed: boolean, pause: string | null, tournament: Standings | null, chart: Chart, guests: number, };

/**
 * Who is here and what the lesson allows. Every name in it is the one that pupils may see.
 */
export type Lobby = {
/**
 * If not all fit, those who are easiest to get a match with are listed.
 */
players: Array<LobbyPlayer>, more: number, guests: number, game: string, hints: boolean, door_closed: boolean, };

export type LobbyPlayer = { name: string, doing: Doing, };

/**
 * A game as one of its players saw it.
 */
export type MarkedGame = { id: number, ended_at: string, kind: string, game: string, opponent: PlayerId | null, computer: string | null, result: string, reason: string, hint_used: boolean, moves: Array<JudgedMove>,
/**
 * How many moves came before those.
 */
moves_skipped: number, };

export type MatchSummary = { players: [string, string], piles: Array<number>,
/**
 * An index into `players`.
 */
to_move: number, };

/**
 * The sizes of one to eight piles, held inline so that a move allocates nothing.
 */
export type Piles = Array<number>;

/**
 * A player's number. It is never given to anybody else, even after they have been deleted.
 */
export type PlayerId = number;

/**
 * One player, with their figures for this lesson.
 */
export type Pupil = { id: PlayerId, name: string, alias: string, simulated: boolean, removed: boolean, online: boolean,
/**
 * Whether they are here or have played in this lesson.
 */
taking_part: boolean, doing: Doing, opponent: string | null, won: number, lost: number, points: number, streak: number, mastered: Array<string>,
/**
 * Whether they have finished a game in any lesson, or are playing one.
 */
has_games: boolean, understanding: Understanding, percent_taken: number | null, chances: number, chances_taken: number, };

/**
 * One line of a leaderboard. Equal points share a rank.
 */
export type Standing = { rank: number, name: string, points: number, };

export type Standings = {
/**
 * This is 0 once the tournament is over.
 */
seconds_left: number, standings: Array<Standing>,
/**
 * This many more share the last place in `standings`.
 */
more: number, };

/**
 * Taking `count` sticks from the pile with the letter `pile`.
 */
export type Taking = { pile: string, count: number, };

/**
 * A pupil's label. They are declared in the order of who needs help most.
 */
export type Understanding = "guessing" | "endgame_only" | "learning" | "too_few_moves" | "understands";

/**
 * What a move did with the position in which it was played.
 */
export type Verdict = "right" | "mistake" | "hopeless";
