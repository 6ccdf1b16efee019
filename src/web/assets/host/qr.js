// Drawing a QR code.

const SVG = "http://www.w3.org/2000/svg";

/** A scanner needs this many light squares on every side. */
const QUIET_ZONE = 4;

/**
 * @param {string[]} rows Each has `1` for a dark square and `0` for a light one.
 * @returns {SVGElement}
 */
export function drawQr(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) =>
        `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  const picture = shape("svg", {
    viewBox: `0 0 ${size} ${size}`,
    "shape-rendering": "crispEdges",
    role: "img",
    "aria-label": "A QR code that signs this pupil in",
  });
  picture.append(
    shape("path", { fill: "#fff", d: `M0 0h${size}v${size}H0z` }),
    shape("path", { fill: "#000", d: runs.join("") }),
  );
  return picture;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @returns {SVGElement}
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
