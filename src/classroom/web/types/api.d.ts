// Generated from the server's Rust types. To update it, run: UPDATE_TYPES=1 cargo test --lib types

export type AddressChoice = { address: string, interface: string, };

/**
 * The address that pupils are given, and those that the teacher may choose in its place.
 */
export type AddressReport = { url: string, nc: string, chosen: string | null, choices: Array<AddressChoice>,
/**
 * This is null unless the server offers to let the class in.
 */
lan: LanOffer | null, };

/**
 * Whether a pupil came to a lesson. The variants go from the most that they did to the least.
 */
export type Attendance = "played" | "idle" | "absent" | "removed";

/**
 * What a bar stands for. With several piles, the nim-sum plays the part of the pile's size.
 */
export type Axis = "pile_size" | "nim_sum";

export type Bar = { at: number, seen: number, won: number,
/**
 * Whether the class's games are enough to say that the player to move loses from here.
 */
losing: boolean, };

/**
 * The class's board, and how to join.
 */
export type BoardReport = { url: string, nc: string, local_only: boolean,
/**
 * This is what a terminal has to type after `class`. It is null for the first class.
 */
class_code: ClassCode | null,
/**
 * This is null while the server has only one class.
 */
class_title: string | null, won: number, lost: number, online: number, game: string, rules: string,
/**
 * The same game as data, from which a page words it in any language.
 */
description: ListedGame,
/**
 * This is null if no task is open, or if the current one is left over from an earlier lesson.
 */
task: TaskProgress | null,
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
chart: Chart | null,
/**
 * These are null unless the teacher has put them on the board.
 */
claims: ClassClaims | null, demonstration: DemonstratedGame | null, door_closed: boolean, list_only: boolean,
/**
 * `online` is the whole server's. This class has `named` players and these guests.
 */
guests: number, };

/**
 * A pupil, and if they come with a code, the rest of their card.
 */
export type Card = {
/**
 * The code is in the fragment, which a browser sends to no proxy or log.
 */
link?: string,
/**
 * This is the link's QR code, as rows of `1` for dark and `0` for light, with no margin.
 */
qr?: Array<string>,
/**
 * In a preview, this is null for a pupil who would be added or is in conflict.
 */
id: PlayerId | null, name: string, other_name: string | null, student_id: string | null, number: number | null,
/**
 * This is there if they get a card.
 */
code?: string, };

export type Cards = { pupils: Array<Card>, };

export type Change = "new" | "same" | "conflict";

export type Chart = { by: Axis, bars: Array<Bar>, };

/**
 * Which of the class's claims the board shows.
 */
export type ClaimsShown = "none" | "wrong" | "all";

/**
 * The latest claims about the lesson's game, with no names.
 */
export type ClassClaims = {
/**
 * The game that they are about, and its rules in words.
 */
game: string, rules: string,
/**
 * Those that hold come first, the furthest-reaching first, and then those that most pupils have made.
 */
claims: Array<SharedClaim>,
/**
 * This many pupils have made a claim that holds and is not shown yet.
 */
hidden: number,
/**
 * This many further claims would be shown if there were room.
 */
more: number, };

/**
 * The six characters by which pupils find their class.
 */
export type ClassCode = string;

export type ClassReport = { code: ClassCode, title: string,
/**
 * This is the address that its pupils are given.
 */
url: string,
/**
 * The first class is also at `/`, and cannot be deleted.
 */
first: boolean,
/**
 * Only a hash of a key is stored, so it is shown just once, as it is issued.
 */
key?: string, };

/**
 * Where a list has what is wanted of it. Columns count from 1.
 */
export type Columns = {
/**
 * This has the whole name, which may be written "Family, Given".
 */
name: number | null, given: number | null,
/**
 * This goes between the given and the family name, as "van der" or a first surname does.
 */
middle: number | null, family: number | null,
/**
 * A second name for the same pupil, such as a Chinese one beside the English.
 */
other_name: number | null, student_id: number | null, number: number | null, };

export type ComparedPupil = {
/**
 * The code is in the fragment, which a browser sends to no proxy or log.
 */
link?: string,
/**
 * This is the link's QR code, as rows of `1` for dark and `0` for light, with no margin.
 */
qr?: Array<string>,
/**
 * In a preview, this is null for a pupil who would be added or is in conflict.
 */
id: PlayerId | null, name: string, other_name: string | null, student_id: string | null, number: number | null,
/**
 * This is there if they get a card.
 */
code?: string, row: number, change: Change,
/**
 * Why the teacher has to say who this is, and the players whom it could be.
 */
conflict: Conflict | null, candidates: Array<Enrolled>,
/**
 * Somebody has typed this name. They keep their results, and their code is replaced by the card's.
 */
linked: boolean,
/**
 * What the pupil is called until now, if the list changes that.
 */
renamed_from: string | null,
/**
 * A number has been appended, because the name was taken or reserved.
 */
told_apart: boolean,
/**
 * The name has been cut to the length limit.
 */
shortened: boolean, };

export type Conflict = "other_name" | "other_id" | "namesakes" | "renamed";

/**
 * How many sticks a move may take.
 */
export type Counts = "any" | Array<number>;

/**
 * The game that the teacher is playing in front of the class.
 */
export type DemonstratedGame = { game: string, rules: string, start: Piles, piles: Piles,
/**
 * For each pile, these are the runs of counts that it allows, as `[least, most]`.
 */
legal: Array<Array<[number, number]>>, moves: Array<Taking>,
/**
 * The side that started is 0, and the other is 1.
 */
to_move: number, winner: number | null, };

/**
 * What a player is doing. Those who are easiest to get a match with sort first.
 */
export type Doing = "waiting" | "ready" | "practice" | "challenge" | "quiz" | "match";

/**
 * A pupil of a class list or of a batch of cards, as the class has them or would have them.
 */
export type Enrolled = {
/**
 * In a preview, this is null for a pupil who would be added or is in conflict.
 */
id: PlayerId | null, name: string, other_name: string | null, student_id: string | null, number: number | null,
/**
 * This is there if they get a card.
 */
code?: string, };

/**
 * All that lies behind a pupil's label in one game.
 */
export type GameEvidence = { game: string, why: string,
/**
 * These are in the order in which they were first met, as are the two lists below.
 */
positions: Array<MetPosition>, latest_claims: Array<MadeClaim>, latest_quizzes: Array<number>, understanding: Understanding, percent_taken: number | null,
/**
 * This counts different positions, however often each was met.
 */
chances: number, chances_taken: number, claims: number,
/**
 * This is the number of their first claim that was the rule, which tells a thought from a search.
 */
rule_found_at: number | null, quizzes: number,
/**
 * How many of eight questions were right, in the teacher's quiz if they have done one, and
 * otherwise in the latest that they finished.
 */
quiz_right: number | null, };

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
 * How the offer to let the class in stands.
 */
export type LanOffer = { accepted: boolean,
/**
 * The server's operating system, such as `windows` or `macos`, whose firewall may ask.
 */
system: string, };

export type LessonEntry = { id: LessonId, title: string,
/**
 * The day in the server's time zone, like `2027-01-15`.
 */
date: string, attendance: Attendance | null,
/**
 * The lesson's game, with its rules if they were made up.
 */
game: string | null,
/**
 * This is null unless they played.
 */
understanding: Understanding | null, points: number, won: number, lost: number, };

/**
 * One row of the list of lessons.
 */
export type LessonHeading = { id: LessonId, title: string, started_at: string, ended: boolean, };

/**
 * Lesson ids only increase, so the current lesson has its class's highest id.
 */
export type LessonId = number;

/**
 * The current lesson, and how the server is doing.
 */
export type LessonReport = { saving: boolean,
/**
 * What the teacher should know about the data file, in whole sentences.
 */
storage_problem: string | null,
/**
 * Whether the server has no data file, and so forgets everything when it stops.
 */
in_memory: boolean, url: string, class_code: ClassCode, class_title: string,
/**
 * Whether the request had the owner's key, and not only this class's own.
 */
is_owner: boolean, id: LessonId, title: string,
/**
 * Whether its attendance, points and labels are fixed.
 */
ended: boolean,
/**
 * Whether it began by itself, and so does not end by itself.
 */
automatic: boolean,
/**
 * The game of the register's labels, with its rules if they are made up.
 */
marked_game: string, game: string, games: Array<string>, hints: boolean, aliases: boolean, door_closed: boolean, list_only: boolean, chart_revealed: boolean, pause: string | null, tournament: Standings | null, chart: Chart, guests: number,
/**
 * These are the rules in words, and if the teacher has made them up, as they were typed.
 */
rules: string, made_up_rules: string | null,
/**
 * The same as `made_up_rules`, as data.
 */
made_up: MadeUpRules | null, claims_shown: ClaimsShown, claims: ClassClaims | null, demonstration: DemonstratedGame | null, };

/**
 * The computer's strength.
 */
export type Level = "easy" | "classic" | "perfect";

export type ListReport = { pupils: Array<ComparedPupil>,
/**
 * The pupils on the class list who are not in the file.
 */
missing: Array<Enrolled>,
/**
 * In a preview, this says what the teacher has to pick or settle.
 */
problem: string | null,
/**
 * The names of a workbook's sheets that have something in them.
 */
sheets: Array<string>, sheet: number | null,
/**
 * The first rows, as they stand.
 */
sample: Array<ListRow>,
/**
 * Each column's heading, which is empty if it has none.
 */
headings: Array<string>, columns: Columns,
/**
 * The columns that have something in them and are not read.
 */
unused: Array<number>, first_row: number | null,
/**
 * Every row that is neither the header nor a pupil.
 */
skipped: Array<SkippedRow>,
/**
 * The rows of which the teacher has to say whether they are pupils.
 */
doubtful: Array<ListRow>,
/**
 * How many rows the workbook hides, as a filter does. They are not read.
 */
hidden_rows: number, };

/**
 * One row that has something in it.
 */
export type ListRow = {
/**
 * This counts from 1, empty rows included, as a spreadsheet does.
 */
number: number,
/**
 * These are plain text, and the last is not empty.
 */
cells: Array<string>, };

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
 * Who is here and what the lesson allows. Every name in it is the one that pupils may see.
 */
export type Lobby = {
/**
 * If not all fit, those who are easiest to get a match with are listed.
 */
players: Array<LobbyPlayer>, more: number, guests: number, game: string,
/**
 * This changes when the teacher changes the rules, even if the game's name does not.
 */
rules: string, hints: boolean, door_closed: boolean, list_only: boolean, lesson: LessonId, };

export type LobbyPlayer = { name: string, doing: Doing, };

export type MadeClaim = { claim: string,
/**
 * This is the smallest pile that it gets wrong, or null if it holds.
 */
fails_at: number | null, };

/**
 * Rules that the teacher has made up, in the fields that describe any game in JSON.
 */
export type MadeUpRules = {
/**
 * The numbers of sticks that a move may take, in ascending order.
 */
take: Array<number>, last_stick: "wins" | "loses", };

/**
 * A mark from 0 to 100, to two decimal places.
 */
export type Mark = number;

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

export type MetPosition = { piles: Array<number>, right: boolean, dealt: boolean, };

export type NewKey = { key: string,
/**
 * This opens the owner's page.
 */
link: string, };

/**
 * The sizes of one to eight piles, held inline so that a move allocates nothing.
 */
export type Piles = Array<number>;

/**
 * It is never given to anybody else, even after its player has been deleted.
 */
export type PlayerId = number;

/**
 * One player, with their figures for this lesson, and their marks in its game.
 */
export type Pupil = { id: PlayerId, name: string, alias: string, simulated: boolean, removed: boolean, online: boolean,
/**
 * Whether they are here or have played in this lesson.
 */
taking_part: boolean, doing: Doing, opponent: string | null, won: number, lost: number, points: number, streak: number, mastered: Array<string>,
/**
 * Whether they have a game in hand, or have finished a game, a marked task, or a quiz in this
 * lesson.
 * Claims and single moves are too cheap for a script to count.
 */
has_games: boolean,
/**
 * Whether they are on the class list.
 */
listed: boolean, student_id: string | null, number: number | null, other_name: string | null,
/**
 * Their place on the class list, which rises with their class number.
 */
place: number | null,
/**
 * Whether their card can be printed again with the code that they have.
 */
can_reprint: boolean,
/**
 * What the latest import did to them, if anything.
 */
imported: "added" | "changed" | null, understanding: Understanding, percent_taken: number | null,
/**
 * This counts different positions, however often each was met.
 */
chances: number, chances_taken: number, claims: number,
/**
 * This is the number of their first claim that was the rule, which tells a thought from a search.
 */
rule_found_at: number | null, quizzes: number,
/**
 * How many of eight questions were right, in the teacher's quiz if they have done one, and
 * otherwise in the latest that they finished.
 */
quiz_right: number | null, };

/**
 * A pupil's lessons and marked tasks, the oldest first. Those from before they joined are left out.
 */
export type PupilRecord = { name: string, other_name: string | null, student_id: string | null,
/**
 * The weighted mean of the marks that count so far.
 */
total: Mark | null, lessons: Array<LessonEntry>, tasks: Array<TaskEntry>, };

export type PupilsWork = { id: PlayerId, name: string, state: TaskState,
/**
 * This is null until they are done, and for a task that has no mark.
 */
mark: Mark | null,
/**
 * Whether they finished after the due date.
 */
late: boolean,
/**
 * How many questions they have answered, challenges they have played, or claims they have made.
 */
tries: number,
/**
 * Their latest claims, with the latest last.
 */
claims: Array<MadeClaim>,
/**
 * Whether they can still do it, as they can a closed task with the teacher's permission.
 */
can_do: boolean, };

/**
 * Why a row is not a pupil.
 */
export type Reason = "heading" | "note" | "no_name" | "error" | "incomplete" | "role" | "repeated" | "picked";

export type SharedClaim = { claim: string, pupils: number,
/**
 * This is the smallest pile that it gets wrong, or null if it holds.
 */
fails_at: number | null, };

export type SkippedRow = { why: Reason,
/**
 * This counts from 1, empty rows included, as a spreadsheet does.
 */
number: number,
/**
 * These are plain text, and the last is not empty.
 */
cells: Array<string>, };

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
 * A task with every pupil who has not been removed.
 */
export type TaskDetails = { pupils: Array<PupilsWork>, id: number, kind: TaskKind, game: string,
/**
 * The game's rules in words.
 */
rules: string, title: string, set_at: string, due: string | null, weight: number, open: boolean,
/**
 * Whether it is the newest open task.
 */
current: boolean, started: number, done: number, };

export type TaskEntry = { id: number, kind: TaskKind, title: string,
/**
 * The day on which it was set, in the server's time zone.
 */
date: string, open: boolean, state: TaskState,
/**
 * This is what the total counts, so it is 0 for missing work once the task is closed.
 */
mark: Mark | null, late: boolean, };

/**
 * What a task asks of a pupil.
 */
export type TaskKind = "play" | "matches" | "claim" | "quiz" | "challenges";

/**
 * The current task, and how far those who are connected have got with it.
 */
export type TaskProgress = { kind: TaskKind,
/**
 * This is null unless the teacher has given it one.
 */
title: string | null, description: ListedGame,
/**
 * Of this many pupils, `started` have begun and not finished.
 */
pupils: number, started: number, done: number, };

/**
 * How far one pupil has got with a task.
 */
export type TaskState = "not_started" | "started" | "done";

/**
 * A task, and how far the class has got with it. Removed pupils are not counted.
 */
export type TaskSummary = { id: number, kind: TaskKind, game: string,
/**
 * The game's rules in words.
 */
rules: string, title: string, set_at: string, due: string | null, weight: number, open: boolean,
/**
 * Whether it is the newest open task.
 */
current: boolean, started: number, done: number, };

/**
 * A pupil's label. They are declared in the order of who needs help most.
 */
export type Understanding = "guessing" | "endgame_only" | "learning" | "too_few_moves" | "understands";

/**
 * What a move did with the position in which it was played.
 */
export type Verdict = "right" | "mistake" | "hopeless";
