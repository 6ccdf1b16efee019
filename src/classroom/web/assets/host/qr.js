// Drawing a QR code.

import { byId } from "../shared/dom.js";

/** A scanner needs this many light squares on every side. */
const QUIET_ZONE = 4;

const blank = byId("blank-qr", HTMLTemplateElement).content.children[0];

/**
 * @param {string[]} rows Each has `1` for a dark square and `0` for a light one.
 * @param {string} label
 * @returns {SVGElement}
 */
export function drawQr(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) =>
        `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  const picture = /** @type {SVGElement} */ (blank.cloneNode(true));
  const [light, dark] = picture.children;
  picture.setAttribute("viewBox", `0 0 ${size} ${size}`);
  picture.setAttribute("aria-label", label);
  light.setAttribute("d", `M0 0h${size}v${size}H0z`);
  dark.setAttribute("d", runs.join(""));
  return picture;
}
