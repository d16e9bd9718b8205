// Fills the browser's cache with the files that #prefetch lists, while its person waits.
// A plain fetch, since Safari ignores <link rel="prefetch"> and a service worker needs HTTPS.

const AT_ONCE = 2; // of a browser's six connections, so that leaving the page waits for none
const LONGEST_DELAY = 2000; // milliseconds: a room's phones do not all start together

const asked = new Set();
let busy = false;

const isCode = (url) => /\.(css|js)$/.test(url);

function missing() {
  const listed = document.getElementById("prefetch")?.dataset.files?.match(/\S+/g) ?? [];
  const urls = listed.filter((url) => !asked.has(url));
  return [...urls.filter(isCode), ...urls.filter((url) => !isCode(url))];
}

async function fetchInTurn() {
  for (let url; (url = missing()[0]); ) {
    asked.add(url);
    try {
      // As an <img> would ask, or the server would read the session for a photo.
      const headers = url.startsWith("/pictures/") ? { Accept: "image/*" } : {};
      const response = await fetch(url, { headers, priority: "low" });
      await response.arrayBuffer(); // only a whole answer is cached
      if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    } catch {
      asked.delete(url); // the server is busy or out of reach: the next update tries again
      return;
    }
  }
}

async function prefetch() {
  if (busy || !missing().length) return;
  busy = true;
  await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_DELAY));
  await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  busy = false;
}

document.addEventListener("live:updated", prefetch);
prefetch();
