// Replaces the page with an explanation in a browser that is too old for it. This is a classic
// script in ES5, so that such a browser can run it. It runs before the page's modules, which then
// stop at the first element that they miss.

// `structuredClone` came with Chrome 98 and Safari 15.4, and `<dialog>` with Firefox 98.
if (!("structuredClone" in window && "HTMLDialogElement" in window)) {
  document.body.textContent =
    "This browser is too old for laststick. Update it, or use another: " +
    "Chrome or Edge 98, Firefox 98, Safari 15.4, or anything newer.";
  document.body.className = "banner too-old";
}
