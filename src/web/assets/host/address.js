// The address that pupils are given, and the teacher's choice of another.

import { byId, fill, make, show, write } from "../shared/dom.js";
import { onChange } from "./actions.js";
import { change } from "./state.js";

/** @import {AddressReport} from "../../types/api.js" */

const field = byId("network", HTMLSelectElement);

/** @param {AddressReport} address */
export function showAddress({ url, chosen, choices }) {
  write("address", `Pupils go to ${url}`);
  const options = choices.map((choice) =>
    make("option", { value: choice.address }, `${choice.address} (${choice.interface})`),
  );
  fill("network", [make("option", { value: "" }, "Automatic"), ...options]);
  if (field.value !== (chosen ?? "")) field.value = chosen ?? "";
  show("network-field", choices.length > 1);
}

onChange(field, () => change("PUT", "address", { address: field.value || null }));
