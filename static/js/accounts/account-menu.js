// The header's menus close as menus do: by Escape, or when a tap or the focus goes elsewhere.

for (const menu of document.querySelectorAll(".site-header nav > details")) {
  const closeUnlessInside = ({ target }) => {
    if (!menu.contains(target)) menu.open = false;
  };
  document.addEventListener("pointerdown", closeUnlessInside);
  document.addEventListener("focusin", closeUnlessInside);
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
