// The offer to let the class in, with advice about the firewall of the server's own system.

import { byId, show, write } from "../shared/dom.js";
import { onPress } from "./actions.js";
import { change } from "./state.js";

/** @import {Snapshot} from "./state.js" */

const NO_NETWORK =
  "This computer is on no network, so nobody can connect yet. Join the class’s network, and the address will appear here.";

/** @param {Snapshot} snapshot */
export function showLan({ lesson, address, pupils }) {
  show("lan", Boolean(address?.lan));
  if (!address?.lan) return;
  const { accepted, system } = address.lan;
  const card = byId("lan");
  card.classList.toggle("accepted", accepted);
  // Once a pupil is in, the advice has done its job.
  card.classList.toggle("extra", accepted && pupils.some(({ online }) => online));
  for (const advice of card.querySelectorAll("[data-system]"))
    advice.toggleAttribute("hidden", advice.getAttribute("data-system") !== system);
  show("lan-offer", !accepted);
  const status =
    address.choices.length > 0
      ? `The class can join at ${lesson.url} and the board shows its QR code. Try it from one pupil’s device.`
      : NO_NETWORK;
  write("lan-status", accepted ? status : "");
}

onPress("let-class-in", async () => {
  await change("PUT", "lan");
  // The button has gone, and would take the focus with it.
  byId("lan-status").focus();
});
