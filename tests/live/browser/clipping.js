// The words of a page that cannot be read whole: cut by a box or by the screen, spilling out of
// their button or card, or printed over other words. What can be scrolled to is not cut.

() => {
  const SLACK = 2;
  const scope = [...document.querySelectorAll("dialog:modal")].pop() ?? document.body;
  const faults = new Set();
  const named = (element) => [element.localName, ...element.classList].join(".");
  const quoted = (node) => `"${node.data.trim().slice(0, 30)}" in ${named(node.parentElement)}`;

  function* boxesAround(node) {
    for (let box = node.parentElement; box !== document.documentElement; box = box.parentElement) {
      const style = getComputedStyle(box);
      yield [box, style];
      if (style.position === "fixed") return;
    }
  }

  const isShown = (node) =>
    node.data.trim() &&
    !node.parentElement.closest("svg, select, textarea, .hearing, .fan") &&
    node.parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    [...boxesAround(node)].every(([box, style]) => style.clipPath === "none" && (box.offsetHeight > 1 || style.overflowY === "visible"));

  // A line's box is taller than its letters.
  function linesOf(node) {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()]
      .filter(({ width }) => width > SLACK)
      .map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 }));
  }

  const outAcross = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  const outDown = (line, box) => line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;

  // Gives the layer that the line is in: words may lie over those of another, as a dialog's do.
  function follow(node, line) {
    let [layer, across, down] = [null, true, true];
    for (const [box, style] of boxesAround(node)) {
      const edges = box.getBoundingClientRect();
      const [scrollsAcross, scrollsDown] = [style.overflowX, style.overflowY].map((way) => way === "auto" || way === "scroll");
      if (scrollsAcross && across && outAcross(line, edges) && !box.matches(".season-table, .learning-grid")) faults.add(`${named(box)} scrolls sideways`);
      across &&= !scrollsAcross;
      down &&= !scrollsDown && !box.matches(".said p:not(:last-child)"); // earlier words move up and out
      const framed = box.matches(".button, .card, .panel, .prompt, .toggle, .showdown li, .prospects li, .choices span");
      if (across && (framed || style.overflowX !== "visible") && outAcross(line, edges)) faults.add(`${quoted(node)} is wider than ${named(box)}`);
      if (down && (framed || style.overflowY !== "visible" || style.position === "fixed") && outDown(line, edges)) faults.add(`${quoted(node)} is taller than ${named(box)}`);
      if (scrollsDown || /fixed|sticky/.test(style.position) || box.matches(".chooser, .cover, .account .panel, .earlier, .said p")) layer ??= box;
    }
    if (across && outAcross(line, { left: 0, right: innerWidth })) faults.add(`${quoted(node)} is off the screen`);
    return layer;
  }

  const lines = [];
  for (const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode;
    if (isShown(node)) lines.push(...linesOf(node).map((line) => ({ ...line, node, layer: follow(node, line) })));
  }

  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  lines.forEach((line, index) => {
    const other = lines.slice(0, index).find((other) => other.node !== line.node && other.layer === line.layer && overlap(line, other));
    if (other) faults.add(`${quoted(line.node)} lies over ${quoted(other.node)}`);
  });

  const excess = document.documentElement.scrollWidth - innerWidth;
  return [...faults, ...(excess > 0 ? [`scrolls sideways by ${excess} px`] : [])];
}
