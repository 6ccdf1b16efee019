// The class's claims, and which of them the board shows.

import { claimRow } from "../shared/claims.js";
import { byId, counted, fill, show, write } from "../shared/dom.js";
import { gameInWords } from "./game-names.js";
import { onChange } from "./actions.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

const shownField = byId("claims_shown", HTMLSelectElement);

/** @param {Snapshot} snapshot */
export function showClaims({ lesson }) {
  const claims = lesson.claims?.claims ?? [];
  if (shownField.value !== lesson.claims_shown) shownField.value = lesson.claims_shown;
  show("claims-preview", claims.length > 0);
  if (!lesson.claims) return;
  write(
    "claims-game",
    `${counted(claims.length, "claim")} about ${gameInWords(lesson.claims.game)}.`,
  );
  write("claims-rules", lesson.claims.rules);
  fill("claims", claims.map(claimRow));
}

onChange(shownField, () => change("PATCH", "lesson", { claims_shown: shownField.value }));
