// Taps on the list of what someone missed: its arrow scrolls on, and a line is said again.

import { readNow } from "../accessibility/voice.js";

const WORDS = ".gist, .outcome, p.recounted > span:first-of-type, .verdict";

document.addEventListener("click", ({ target }) => {
  const list = target.closest(".read-on")?.parentElement;
  list?.scrollBy({ top: 0.8 * list.clientHeight });
  const words = target.closest(".recounted, .missed-moves .showdown")?.querySelectorAll(WORDS);
  if (words) readNow(...words);
});
