// Tells a browser that is too old for the pages so. To run in any, it is a plain script in the
// JavaScript of 2009.
//
// Each test stands for the newest feature that the pages need in one family of browsers. The
// versions are in index.html, and check-browsers.js holds the pages to them.

if (
  !window.HTMLDialogElement || // Safari
  !Array.prototype.findLast || // Firefox
  !CSS.supports("height", "100dvh") // Chrome and Edge
) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).style.display = "block";
}
