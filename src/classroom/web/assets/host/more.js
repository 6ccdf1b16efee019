// The panel that holds everything which a lesson can do without.

import { byId, on } from "../shared/dom.js";

on("open-more", () => {
  const isOpen = document.body.classList.toggle("with-more");
  byId("open-more").setAttribute("aria-expanded", String(isOpen));
  // Folding a part also clears its search or its task's title, which must not act from out of sight.
  for (const part of byId("more").querySelectorAll("details")) part.open = false;
});
on("first-list", () => byId("open-list").click());
