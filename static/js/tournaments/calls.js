// Takes a tournament's player to their table from a page that has no socket, such as a replay.

import { afterAnswer, afterFailures } from "../shared/backoff.js";

const { url } = document.getElementById("calls").dataset;

async function ask(failures = 0) {
  const asked = performance.now();
  try {
    const { table, wait } = await (await fetch(url)).json();
    if (table) location.assign(table);
    else if (wait) setTimeout(ask, afterAnswer(wait * 1000, performance.now() - asked));
  } catch {
    setTimeout(ask, afterFailures(failures, 4_000, 10_000), failures + 1);
  }
}

if (!document.getElementById("live")) ask();
