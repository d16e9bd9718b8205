// Takes a tournament's player to their table from a page that has no socket, such as a replay.

const RETRY = 10; // seconds

const { url } = document.getElementById("calls").dataset;

async function ask() {
  const answer = fetch(url).then((response) => response.json());
  const { table, wait } = await answer.catch(() => ({ wait: RETRY }));
  if (table) location.assign(table);
  else if (wait) setTimeout(ask, wait * 1000);
}

if (!document.getElementById("live")) ask();
