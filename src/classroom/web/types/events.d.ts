// Generated from the server's Rust types. To update it, run: UPDATE_TYPES=1 cargo test --lib types

/**
 * A pile's value, or their nim-sum. Every row of a table has the same number of binary digits.
 */
export type BinaryRow = { label: string, binary: string,
/**
 * This is the pile's value, or the nim-sum.
 */
value: number, };

/**
 * Whether a claim holds, and if not, the smallest pile that it gets wrong.
 */
export type ClaimReport = { game: string, holds: boolean, up_to: number, message: string, pile?: number,
/**
 * This is what that pile really is, for the player to move.
 */
really?: "won" | "lost",
/**
 * This is the claim in its standard form.
 */
claim: string,
/**
 * The piles from 1 to `up_to` that the claim says lose, in ascending order.
 */
claimed_piles: Array<number>,
/**
 * Whether it holds, and goes far enough to show the rule.
 */
is_the_rule: boolean, };

/**
 * The JSON objects that only a class sends.
 */
export type ClassJson = { "event": "joined", message: string, name: string, alias?: string,
/**
 * The rejoin code, which is sent only when it has just been issued.
 */
code?: string, }
  | { "event": "text", message: string, } & ({ "topic": "who", players: Array<Presence>, more: number, guests: number, }
  | { "topic": "top", players: Array<Standing>, points: number | null, more: number, }
  | { "topic": "class", title: string, code: string, }
  | { "topic": "invited", name: string, }
  | { "topic": "invitation_ended", name: string, }
  | { "topic": "invitation_sent", name: string, }
  | { "topic": "no_answer", name: string, }
  | { "topic": "paired", name: string, seconds: Seconds, }
  | { "topic": "choosing", name: string, }
  | { "topic": "chosen", name: string, you_start: boolean, }
  | { "topic": "clock", seconds: Seconds, }
  | { "topic": "away", name: string, seconds: Seconds, }
  | { "topic": "back", name: string, }
  | { "topic": "forfeit", reason: Ending, name: string | null, }
  | { "topic": "abandoned" }
  | { "topic": "void", reason: Voided, }
  | { "topic": "no_point", reason: NoPoint, }
  | { "topic": "match_delayed", seconds: Seconds, }
  | { "topic": "queued", others: number, }
  | { "topic": "advice", }
  | { "topic": "quiz_set" }
  | { "topic": "task", change: TaskChange, task: OwnTask, }
  | { "topic": "tasks",
/**
 * Those that are open to the reader. There are `more` than could be listed.
 */
tasks: Array<OwnTask>, more: number,
/**
 * The latest closed ones in which the reader has a mark.
 */
closed: Array<OwnTask>, }
  | { "topic": "declined", name: string, }
  | { "topic": "clock_resumed", seconds: Seconds, }
  | { "topic": "new_code", code: string, }
  | { "topic": "not_saved",
/**
 * This is there if saving works, but the reader or their class has used up its storage.
 */
over_quota?: boolean, }
  | { "topic": "renamed", name: string, }
  | { "topic": "opponent_renamed", name: string, }
  | { "topic": "alias", alias: string | null, }
  | { "topic": "paused", teacher_message: string, }
  | { "topic": "resumed" }
  | { "topic": "tournament", seconds: Seconds, }
  | { "topic": "stand_in" }
  | { "topic": "tournament_queue", seconds: Seconds, }
  | { "topic": "no_opponent_left" }
  | { "topic": "tournament_points", points: number, }
  | { "topic": "tournament_over", points: number, });

/**
 * The one thing to tell a player about their game. It speaks only of the moves reviewed.
 */
export type Conclusion = { "code": "no_moves" }
  | { "code": "won_without_mistake" }
  | { "code": "won_despite_mistake" }
  | { "code": "stopped_while_winning" }
  | { "code": "gave_away", index: number, }
  | { "code": "never_winning", start: Piles, went_first: boolean, }
  | { "code": "lost_earlier" };

/**
 * How many sticks a move may take.
 */
export type Counts = "any" | Array<number>;

/**
 * What a player is doing. Those who are easiest to get a match with sort first.
 */
export type Doing = "waiting" | "ready" | "practice" | "challenge" | "quiz" | "match";

/**
 * How a game came to its end.
 */
export type Ending = "last_stick" | "resigned" | "out_of_time" | "quit" | "absent";

export type ErrorCode = "line_too_long"
  | "not_text"
  | "unknown_command"
  | "bad_arguments"
  | "unknown_game"
  | "too_many_piles"
  | "pile_too_small"
  | "pile_too_large"
  | "pile_needed"
  | "no_such_pile"
  | "empty_pile"
  | "illegal_move"
  | "answer_needed"
  | "no_question"
  | "no_game"
  | "game_in_progress"
  | "hints_off"
  | "no_hint_here"
  | "nothing_to_review"
  | "nothing_to_repeat"
  | "nothing_to_try"
  | "left_out"
  | "bad_name"
  | "name_taken"
  | "name_looks_taken"
  | "class_full"
  | "already_joined"
  | "wrong_code"
  | "too_many_guesses"
  | "name_needed"
  | "no_such_player"
  | "player_busy"
  | "too_many_invitations"
  | "waiting"
  | "not_waiting"
  | "not_your_turn"
  | "late_move"
  | "paused"
  | "door_closed"
  | "removed"
  | "not_invited"
  | "elsewhere"
  | "no_such_class"
  | "not_on_list"
  | "names_elsewhere"
  | "no_such_task"
  | "task_over"
  | "quiz_unfinished"
  | "no_room";

export type Farewell = "quit"
  | "interrupted"
  | "end_of_input"
  | "idle"
  | "flood"
  | "shutdown"
  | "server_full"
  | "address_full"
  | "wrong_door"
  | "replaced"
  | "too_many_tries"
  | "removed";

export type GameResult = "won" | "lost";

export type GameStreak = { game: string, streak: number, mastered: boolean, };

/**
 * Advice on one position. A terminal shows its `message`, and JSON has all of it.
 */
export type Hint = { winning: boolean,
/**
 * Every winning move is listed, but not before the last step.
 */
moves: Array<Taking>, message: string,
/**
 * These say the same as `message`, for a page to lay out.
 */
parts: Array<HintPart>,
/**
 * This comes only in answer to `hint step`.
 */
step?: HintStep, };

export type HintPart = { "kind": "paragraph", text: string, idea: Idea, }
  | { "kind": "table", rows: Array<BinaryRow>, };

/**
 * How much a hint gives away. Asking again in the same position gives the next.
 */
export type HintStep = "outlook" | "nudge" | "move";

/**
 * What a paragraph says, for a page to word in another language.
 */
export type Idea = { "code": "can_win" }
  | { "code": "cannot_win" }
  | { "code": "take" }
  | { "code": "take_little" }
  | { "code": "work_up", lost: number, }
  | { "code": "think_ahead" }
  | { "code": "look_at", pile: string, }
  | { "code": "balanced" }
  | { "code": "leave_only", size: number, }
  | { "code": "leave", sizes: Array<number>, last: number | null, }
  | { "code": "apart", gap: number, }
  | { "code": "reach_smaller" }
  | { "code": "sizes_in_binary" }
  | { "code": "worths_in_binary" }
  | { "code": "nim_sum" }
  | { "code": "leave_zero" }
  | { "code": "twist_now", by_worth: boolean, }
  | { "code": "twist_later", by_worth: boolean, };

/**
 * What a game is played for.
 */
export type Kind = "practice" | "challenge" | "match";

/**
 * How the player's last game ended, for one who may have missed it.
 */
export type LastGame = { game: string, result: "won" | "lost" | "abandoned", reason: Ending,
/**
 * These are the piles as it ended.
 */
piles: Array<number>, };

/**
 * The computer's strength.
 */
export type Level = "easy" | "classic" | "perfect";

/**
 * One entry in the answer to `games`.
 */
export type ListedGame = {
/**
 * This level plays when `classic` is chosen. On several piles, `perfect` always does.
 */
classic_level: Level, game: string,
/**
 * This says the same as `take` and `last_stick`, in English.
 */
rules: string, piles: Piles, take: Counts, last_stick: "wins" | "loses", };

/**
 * A mark from 0 to 100, to two decimal places.
 */
export type Mark = number;

export type MarkedAnswer = { piles: Piles,
/**
 * This is null for "nothing wins".
 */
given: Taking | null, right: boolean,
/**
 * While hints are on, a wrong answer comes with the right one in words.
 */
correction: string | null,
/**
 * This is the move that `correction` names, if it names one.
 */
best: Taking | null, };

export type Mover = "you" | "opponent";

/**
 * Why a win earns no point.
 */
export type NoPoint = "nobody_moved" | "same_opponent" | "too_many_invited" | "own_rules" | "between_lessons";

/**
 * One task, and the reader's own work on it.
 */
export type OwnTask = { id: number, kind: TaskKind, game: string, title: string,
/**
 * The game's rules in words.
 */
rules: string,
/**
 * JSON has it in UTC, and a terminal in the server's time zone.
 */
due: string | null,
/**
 * Whether it is open to the reader, as a closed task is to a pupil who may do it again.
 */
open: boolean, state: TaskState,
/**
 * How many questions they have answered, challenges they have played, or claims they have made.
 */
steps: number,
/**
 * This is null until they are done, and for a task that has no mark.
 */
mark: Mark | null,
/**
 * The 2 in "Quiz 2 (sticks)". It is null if the teacher has chosen the title.
 */
title_number: number | null, piles: Piles, take: Counts, last_stick: "wins" | "loses", };

/**
 * The sizes of one to eight piles, held inline so that a move allocates nothing.
 */
export type Piles = Array<number>;

/**
 * One line of `who`.
 */
export type Presence = { name: string, doing: Doing, you: boolean, };

/**
 * The marks of a quiz.
 */
export type QuizReport = { game: string, right: number, of: number, message: string,
/**
 * There are fewer than `of` if the quiz was given up.
 */
answers: Array<MarkedAnswer>, };

/**
 * A marked move, and the sentence that tells its player about it.
 */
export type ReviewedMove = { message: string,
/**
 * These are the piles before the move.
 */
piles: Piles, verdict: Verdict,
/**
 * Only the first 16 are listed, by pile and then by count.
 */
winning_moves: Array<Taking>, pile: string, count: number, };

/**
 * A length of time, rounded up, so that a player who still has time is never told that they have none.
 */
export type Seconds = number;

/**
 * One line of JSON mode, or one WebSocket message.
 */
export type ServerEvent = SessionEvent | ClassJson;

/**
 * One line of JSON mode, or one WebSocket message.
 */
export type SessionEvent = { "event": "hello", protocol: number, }
  | { "event": "started",
/**
 * This is a person's name, or the computer's level.
 */
opponent: string, computer: boolean, kind: Kind, game: string,
/**
 * This says the same as `take` and `last_stick`, in English.
 */
rules: string, piles: Piles, take: Counts, last_stick: "wins" | "loses", }
  | { "event": "moved", by: Mover,
/**
 * These are the piles after the move.
 */
piles: Piles, pile: string, count: number, }
  | { "event": "over", result: GameResult, reason: Ending, }
  | { "event": "hint" } & Hint
  | { "event": "review" } & WordedReview
  | { "event": "claim" } & ClaimReport
  | { "event": "quiz" } & QuizReport
  | { "event": "score", won: number, lost: number, all_won: number, all_lost: number, online: number, }
  | { "event": "text", message: string, } & ({ "topic": "banner" }
  | { "topic": "help", }
  | { "topic": "still_here" }
  | { "topic": "games", games: Array<ListedGame>, }
  | { "topic": "level", level: Level, }
  | { "topic": "first", first: Starter, }
  | { "topic": "dealt", }
  | { "topic": "not_counted" }
  | { "topic": "streak", game: string, streak: number, mastered: boolean, newly_mastered: boolean, }
  | { "topic": "rules", game: string,
/**
 * This says the same as `take` and `last_stick`, in English.
 */
rules: string, piles: Piles, take: Counts, last_stick: "wins" | "loses", }
  | { "topic": "quiz_started", game: string,
/**
 * This says the same as `take` and `last_stick`, in English.
 */
rules: string, piles: Piles, take: Counts, last_stick: "wins" | "loses", }
  | { "topic": "status" } & Status
  | { "topic": "leaving", })
  | { "event": "error", code: ErrorCode, message: string, limit?: number,
/**
 * The rule that a name breaks.
 */
fault?: "length" | "too_many_bytes" | "invisible" | "loose_marks" | "reserved",
/**
 * Where names are kept.
 */
address?: string, }
  | { "event": "prompt", turn: number,
/**
 * Whether the prompt answers no line. A client counts the others to match replies to requests.
 */
unasked?: boolean, } & ({ "for": "start" }
  | { "for": "first", piles: Piles, clock_ms?: number, }
  | { "for": "move", piles: Piles,
/**
 * For each pile, these are the runs of counts that it allows, as `[least, most]`.
 */
legal: Array<Array<[number, number]>>, clock_ms?: number, }
  | { "for": "quiz", piles: Piles, legal: Array<Array<[number, number]>>, number: number, of: number, }
  | { "for": "wait", why: Waiting, })
  | { "event": "bye", reason: Farewell, };

/**
 * One line of a leaderboard. Equal points share a rank.
 */
export type Standing = { rank: number, name: string, points: number, };

/**
 * Who starts, in the words of the `first` command.
 */
export type Starter = "me" | "computer";

/**
 * What the settings allow this player just now, and what they have to their name.
 */
export type Status = {
/**
 * This is the game of challenges and matches.
 */
game: string,
/**
 * Whether a practice game that began now would have hints.
 */
hints: boolean,
/**
 * Whether the game in hand has hints.
 */
can_hint: boolean,
/**
 * Whether `review` would be answered between games.
 */
can_review: boolean,
/**
 * This is how the player has defined `own`, as they would type it after `rules`.
 */
own_rules: string | null, level: Level, streaks: Array<GameStreak>,
/**
 * This is null if no game has ended since the server started.
 */
last: LastGame | null, };

/**
 * Taking `count` sticks from the pile with the letter `pile`.
 */
export type Taking = { pile: string, count: number, };

/**
 * What has just happened to a task, or to the reader's work on it.
 */
export type TaskChange = "set" | "amended" | "closed" | "deleted" | "started" | "suspended" | "done";

/**
 * What a task asks of a pupil.
 */
export type TaskKind = "play" | "matches" | "claim" | "quiz" | "challenges";

/**
 * How far one pupil has got with a task.
 */
export type TaskState = "not_started" | "started" | "done";

/**
 * What a move did with the position in which it was played.
 */
export type Verdict = "right" | "mistake" | "hopeless";

/**
 * Why a game counts for nobody.
 */
export type Voided = "shutdown" | "both_away" | "never_seen" | "lesson_ended" | "opponent_deleted";

export type Waiting = "pairing"
  | "opponent"
  | "paused";

/**
 * A review in words. A terminal shows its `message`, and JSON has all of it.
 */
export type WordedReview = { moves: Array<ReviewedMove>,
/**
 * This has a numbered line for each move, and ends with the summary.
 */
message: string, summary: string,
/**
 * The player made this many moves before the first one listed.
 */
skipped: number,
/**
 * This says the same as `summary`.
 */
conclusion: Conclusion, };
