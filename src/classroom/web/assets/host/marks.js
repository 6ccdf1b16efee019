// A pupil's label, claims and quiz in words, for the register and for their dialog.

import { counted, make } from "../shared/dom.js";

/** @import {Pupil, Understanding} from "../../types/api.js" */

export const QUIZ_QUESTIONS = 8;

/** @type {Record<Understanding, string>} In the order of who needs help most. */
export const UNDERSTANDING = {
  guessing: "Guessing",
  endgame_only: "Endgame only",
  learning: "Learning",
  too_few_moves: "Too few moves",
  understands: "Understands",
};

/**
 * @param {Understanding} understanding
 * @returns {HTMLElement}
 */
export function labelTag(understanding) {
  return make("span", { className: `tag ${understanding}` }, UNDERSTANDING[understanding]);
}

/**
 * @param {Pupil} pupil
 * @returns {HTMLElement[]} All that is counted for them in this lesson.
 */
export function figures(pupil) {
  const { student_id, chances, chances_taken, claims, quiz_right, streak, points } = pupil;
  const texts = [
    student_id && `Student id ${student_id}`,
    chances && `Took ${chances_taken} of ${counted(chances, "chance")}`,
    claims && claimsInFull(pupil),
    quiz_right !== null && `Quiz ${quiz_right}/${QUIZ_QUESTIONS}`,
    pupil.taking_part && `${counted(points, "point")}, streak of ${streak}`,
    ...pupil.mastered.map((game) => `★ Mastered ${game}`),
  ];
  return texts.flatMap((text) => (text ? [make("span", {}, text)] : []));
}

/**
 * The try is given because a rule found at the thirtieth was searched for, and not thought of.
 * @param {Pick<Pupil, "claims" | "rule_found_at">} marks
 * @returns {string}
 */
export function claimsInFull({ claims, rule_found_at }) {
  const found =
    rule_found_at === null ? "without the rule yet" : `with the rule at try ${rule_found_at}`;
  return `${counted(claims, "claim")}, ${found}`;
}
