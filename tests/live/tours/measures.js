// What inspector.py asks of a page. Each function gives a list of faults, in words.

window.measures = {
  TARGET: 44,
  TAPPED: "a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button]",

  async faults() {
    await document.fonts.ready;
    // axe would measure the contrast of what is still fading in.
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime === Infinity) animation.cancel();
      else if (animation instanceof CSSAnimation || animation instanceof CSSTransition) animation.finish();
    }
    return [...this.smallTargets(), ...this.overflow(), ...this.lostSpaces(), ...this.otherHosts(), ...(await this.axe())];
  },

  async axe() {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `axe ${id} at ${node.target}: ${node.failureSummary}`));
  },

  smallTargets() {
    const scope = [...document.querySelectorAll("dialog:modal")].pop() ?? document;
    return [...scope.querySelectorAll(this.TAPPED)]
      .filter((target) => target.checkVisibility({ visibilityProperty: true }) && !this.isInASentence(target))
      .filter((target) => !target.matches(":disabled, .unseen, .unseen *"))
      .filter((target) => [target, ...(target.labels ?? [])].every((part) => this.isSmall(part)))
      .map((target) => `small target, ${target.offsetWidth} by ${target.offsetHeight}: ${target.outerHTML.slice(0, 140)}`);
  },

  isSmall(element) {
    const { width, height } = element.getBoundingClientRect();
    return Math.round(Math.min(width, height)) < this.TARGET;
  },

  // As in WCAG 2.5.5, a link among other words has the height of its line.
  isInASentence(link) {
    const words = (node) => node.nodeType === Node.TEXT_NODE && /\p{L}/u.test(node.data);
    return getComputedStyle(link).display === "inline" && [...link.parentNode.childNodes].some(words);
  },

  overflow() {
    const excess = document.documentElement.scrollWidth - innerWidth;
    return excess > 0 ? [`scrolls sideways by ${excess} px`] : [];
  },

  // A flex box drops the space between its own words and a child's, unless it has a gap. It keeps a no-break space.
  lostSpaces() {
    const edges = (node) => {
      const range = new Range();
      range.selectNodeContents(node);
      return range.getBoundingClientRect();
    };
    const touch = (a, b) => a.width && b.width && Math.abs(b.left - a.right) < 1 && b.top < a.bottom && a.top < b.bottom;
    const spaced = (a, b) => a.textContent.trim() && b?.textContent.trim() && /[^\S\xa0]/.test(a.textContent.at(-1) + b.textContent[0]);
    return [...document.querySelectorAll("body *")]
      .filter((box) => getComputedStyle(box).display.endsWith("flex"))
      .flatMap((box) => [...box.childNodes])
      .filter((node) => [node, node.nextSibling].some((side) => side?.nodeType === Node.TEXT_NODE))
      .filter((node) => spaced(node, node.nextSibling) && touch(edges(node), edges(node.nextSibling)))
      .map((node) => `no space after "${node.textContent.trim()}"`);
  },

  otherHosts() {
    const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name));
    return loaded.filter(({ host }) => host && host !== location.host).map((url) => `loads ${url}`);
  },
};
