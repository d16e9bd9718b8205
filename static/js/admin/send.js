// Names the chosen file. It, or pasted cells, are refused before they are sent if over the limit.

const file = document.querySelector("#send [type=file]");

file.addEventListener("change", () => {
  document.getElementById("file-name").textContent = file.files[0]?.name ?? "";
  file.setCustomValidity(file.files[0]?.size > file.dataset.limit ? file.dataset.tooHeavy : "");
  file.reportValidity();
});

const cells = document.querySelector("#send textarea");

cells.addEventListener("input", () => {
  cells.setCustomValidity(new Blob([cells.value]).size > cells.dataset.limit ? cells.dataset.tooHeavy : "");
});

// A file that is dropped beside its field is meant for it, and must not take the page's place.
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const first = new DataTransfer();
  first.items.add(event.dataTransfer.files[0]);
  file.files = first.files;
  file.dispatchEvent(new Event("change"));
});
