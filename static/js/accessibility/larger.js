// Applies "Larger text and cards" before anything is shown, which comfort.js, a module, is too late for.

try {
  document.documentElement.classList.toggle("larger", localStorage["tablee-comfort"].split(" ").includes("larger"));
} catch {} // nothing is stored, or the browser refuses storage
