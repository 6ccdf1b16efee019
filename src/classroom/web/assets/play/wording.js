// Messages, and putting them into the page's language. The state holds messages and never words,
// so that a switch of language changes everything that is on the screen.

import { pageLanguage, say } from "../shared/page-language.js";
import { amountInWords, gameName, rulesInWords, runsInWords } from "../shared/rules-in-words.js";

/**
 * @import { OwnTask } from "../../types/events.js"
 * @import { MessageId, Values } from "../shared/language.js"
 * @import { GameFields } from "../shared/rules-in-words.js"
 * @import { Legal } from "./model.js"
 */

/**
 * An id in the catalogue, alone or with its placeholders' values, which may be a whole event's
 * fields. `game` is shown by its name, `task` by its title, and `runs` as the `{amount}` allowed.
 * @typedef {MessageId | {id: MessageId, game?: string, task?: OwnTask, runs?: Legal[number],
 *   [field: string]: unknown}} Message
 */

/**
 * @param {...(Message | false | null | undefined)} messages
 * @returns {string} Those that there are, one after another.
 */
export function words(...messages) {
  const sentences = messages.flatMap((message) => (message ? [wordsOf(message)] : []));
  return sentences.join(say("play.between_sentences"));
}

/**
 * @param {Message} message
 * @returns {string}
 */
function wordsOf(message) {
  if (typeof message === "string") return say(message);
  const { id, game = "", task, runs } = message;
  const language = pageLanguage();
  return say(id, {
    .../** @type {Values} */ (message),
    game: gameName(language, game),
    // It is set apart, so that a title in Arabic does not reorder the sentence.
    task: task ? `\u2068${titleOf(task)}\u2069` : "",
    amount: runs ? amountInWords(language, game, runsInWords(language, runs)) : "",
  });
}

/**
 * @param {OwnTask} task
 * @returns {string} The teacher's own title is left as they wrote it.
 */
export function titleOf({ title, title_number: number, kind, game }) {
  return number === null ? title : words({ id: `play.task.title.${kind}`, number, game });
}

/**
 * @param {OwnTask | undefined} task
 * @returns {Message | false} There is none until the task has a mark.
 */
export function markOf(task) {
  return typeof task?.mark === "number" && { id: "play.task.mark", mark: task.mark };
}

/**
 * @param {string} game
 * @returns {string}
 */
export function nameOf(game) {
  return gameName(pageLanguage(), game);
}

/**
 * @param {GameFields | undefined} game
 * @returns {string}
 */
export function rulesOf(game) {
  return game ? rulesInWords(pageLanguage(), game) : "";
}

/**
 * @param {number[]} piles
 * @returns {string} Like "3, 4, 5".
 */
export function sizesOf(piles) {
  return piles.join(say("rules.comma"));
}
