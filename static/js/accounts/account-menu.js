// The header's menu closes as menus do: by Escape, or when a tap or the focus goes elsewhere.

const menu = document.querySelector("details.account");

function closeUnlessInside({ target }) {
  if (!menu.contains(target)) menu.open = false;
}

document.addEventListener("pointerdown", closeUnlessInside);
document.addEventListener("focusin", closeUnlessInside);
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
