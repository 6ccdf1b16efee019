// What can be done to many pupils at once.

import { counted, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { confirmed } from "./confirm.js";
import { cardHolders } from "./consequences.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

/** @param {Snapshot} snapshot */
export function showRoster({ pupils }) {
  const simulated = pupils.filter((pupil) => pupil.simulated).length;
  write("delete-simulated", `Delete ${counted(simulated, "simulated pupil")}`);
  show("delete-simulated", simulated > 0);
  const unplayed = pupils.filter(({ has_games, listed }) => !has_games && !listed).length;
  write("delete-unplayed", `Delete ${counted(unplayed, "name")} with no games`);
  show("delete-unplayed", unplayed > 0);
  show("print-cards", cardHolders(pupils).length > 0);
  show(
    "undo-import",
    pupils.some(({ imported }) => imported),
  );
}

onPress("delete-simulated", async () => {
  const isSure = await confirmed("Delete every simulated pupil?", "Delete for good", (now) => {
    const names = new Set(now.pupils.filter((it) => it.simulated).map(({ name }) => name));
    const opponents = now.pupils.filter((it) => !it.simulated && names.has(it.opponent ?? ""));
    return [
      `${counted(names.size, "simulated pupil goes", "simulated pupils go")} for good. Their games come off the scoreboard.`,
      "Every match against them goes too, with the points that real pupils won from them.",
      opponents.length > 0 &&
        `${counted(opponents.length, "real pupil is", "real pupils are")} playing one of them. A match in hand counts for nobody.`,
      "Real pupils keep their names and their other games.",
    ];
  });
  if (isSure) await change("DELETE", "simulated");
});
onPress("delete-unplayed", async () => {
  const isSure = await confirmed("Delete every name with no games?", "Delete for good", (now) => {
    const unplayed = now.pupils.filter(({ has_games, listed }) => !has_games && !listed);
    const online = unplayed.filter((pupil) => pupil.online).length;
    return [
      `${counted(unplayed.length, "name has", "names have")} no game in any lesson, and no work on a task. Each goes for good, with its code and its row in the gradebook.`,
      online > 0 &&
        `${counted(online, "of them is", "of them are")} online, and will be disconnected.`,
      unplayed.some(({ removed }) => removed) && "Names that you removed can be taken again.",
      now.pupils.some(({ listed }) => listed) && "Everybody on the class list stays.",
      (now.lesson.list_only || now.lesson.door_closed) &&
        "They cannot take a name again while the class is closed to new names.",
    ];
  });
  if (isSure) await change("DELETE", "unplayed");
});
