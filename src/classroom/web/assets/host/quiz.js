// Setting a quiz for the class, and how many are still in it.

import { counted, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { isInQuiz, ofSettingQuiz } from "./consequences.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

/** @param {Snapshot} snapshot */
export function showQuiz({ pupils }) {
  const sitting = pupils.filter(isInQuiz).length;
  write("in-quiz", sitting ? `${counted(sitting, "pupil is", "pupils are")} still in a quiz.` : "");
  show(
    "set-quiz",
    pupils.some((pupil) => pupil.online && !isInQuiz(pupil)),
  );
}

onPress("set-quiz", async () => {
  if (await confirmed("Set a quiz for the class?", ofSettingQuiz, "Set it"))
    await change("POST", "quiz");
});
