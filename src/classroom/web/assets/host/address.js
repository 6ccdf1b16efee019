// The address that pupils are given, and the teacher's choice of another.

import { byId, fill, make, show, write } from "../shared/dom.js";
import { onChange } from "./actions.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

const field = byId("network", HTMLSelectElement);

/** @param {Snapshot} snapshot */
export function showAddress({ lesson, address }) {
  write("address", `Pupils go to ${lesson.url}`);
  const { chosen, choices } = address ?? { chosen: null, choices: [] };
  const options = choices.map((choice) =>
    make("option", { value: choice.address }, `${choice.address} (${choice.interface})`),
  );
  fill("network", [make("option", { value: "" }, "Automatic"), ...options]);
  if (field.value !== (chosen ?? "")) field.value = chosen ?? "";
  show("network-field", choices.length > 1);
}

onChange(field, () => change("PUT", "address", { address: field.value || null }));
