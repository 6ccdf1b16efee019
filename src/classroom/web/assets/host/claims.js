// The class's claims, and what the teacher has put on the board.

import { claimRows } from "../shared/claims.js";
import { byId, counted, fill, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { onChange } from "./actions.js";
import { thoseThatApply } from "./consequences.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

const shownField = byId("claims_shown", HTMLSelectElement);

/** @param {Snapshot} snapshot */
export function showClaims({ lesson, languages }) {
  const staged = thoseThatApply(
    lesson.demonstration ? "your game" : lesson.chart_revealed && "the chart",
    lesson.claims_shown !== "none" && "the claims",
  );
  write("board-note", staged.length > 0 ? `The board shows ${staged.join(" and ")}.` : "");
  const claims = lesson.claims?.claims ?? [];
  if (shownField.value !== lesson.claims_shown) shownField.value = lesson.claims_shown;
  show("claims-preview", claims.length > 0);
  if (!lesson.claims) return;
  write(
    "claims-game",
    `${counted(claims.length, "claim")} about ${gameInWords(lesson.claims.game)}.`,
  );
  write("claims-rules", lesson.claims.rules);
  fill("claims", claimRows(languages.en, claims));
}

onChange(shownField, () => change("PATCH", "lesson", { claims_shown: shownField.value }));
