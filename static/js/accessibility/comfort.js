// The choices of « Sound and display ». They belong to the device, and all start off.

const KEY = "tablee-comfort";
const chosen = new Set(stored());

// A browser that refuses storage keeps the choices for this page only.
function stored() {
  try {
    return localStorage.getItem(KEY)?.split(" ").filter(Boolean) ?? [];
  } catch {
    return [];
  }
}

function store() {
  try {
    localStorage.setItem(KEY, [...chosen].join(" "));
  } catch {}
}

export const wants = (choice) => chosen.has(choice);

function apply() {
  document.documentElement.classList.toggle("by-pictures", wants("pictures"));
  for (const button of document.querySelectorAll("[data-comfort]")) {
    button.setAttribute("aria-pressed", wants(button.dataset.comfort));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-comfort]");
  if (!button) return;
  const { comfort, implies } = button.dataset;
  if (!chosen.delete(comfort)) chosen.add(comfort).add(implies ?? comfort);
  store();
  apply();
  button.dispatchEvent(new Event("comfort:changed", { bubbles: true }));
});

apply();
