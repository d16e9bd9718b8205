// A4 pages of nine cards, each followed by its backs.

#import "theme.typ": *
#import "backs.typ": cloth, label, seal
#import "fitting.typ": fraction
#import "fronts.typ": front
#import "leaflets.typ": leaflet

#let (page-width, page-height) = (210mm, 297mm)
#let left-edge = (page-width - 3 * card-width) / 2
#let top-edge = (page-height - 3 * card-height) / 2

#set page(width: page-width, height: page-height, margin: 0mm)
// The layout stays left to right, whichever way a card's own words run.
#set text(font: text-font, lang: deck.language, dir: ltr, fill: site.ink, overhang: false)
#set text(costs: (hyphenation: 300%, runt: 1000%))
#set par(leading: 0.46em, spacing: 0pt, linebreaks: "optimized")
#set block(spacing: 0pt, breakable: false)

#show: body => {
  if deck.emoji == () { return body }
  show regex(deck.emoji.map(emoji => emoji.replace("*", "\\*")).join("|")): emoji => box(
    width: 1.1em,
    height: 0.7em,
    place(center + horizon, image(deck.files.at(emoji.text), width: 1em, height: 1em)),
  )
  body
}

#show: body => {
  if not deck.fractions { return body }
  show regex(fraction): found => context {
    let terms = found.text.split("⁄").map(term => grid.cell(inset: (x: 0.1em, y: 0.14em), term))
    let bar = grid.hline(y: 1, stroke: (paint: text.fill, thickness: 0.07em, cap: "round"))
    set text(size: 0.8em)
    box(baseline: (at: horizon, shift: -0.42em), inset: (x: 0.08em), grid(align: center, ..terms, bar))
  }
  body
}

// They stop 5.5 mm short of the paper's edge, which home printers cannot reach.
#let crop-marks = {
  let (gap, length) = (1mm, 4mm)
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: length, angle: angle, stroke: 0.3pt))
  for cut in range(4) {
    for y in (top-edge - gap - length, page-height - top-edge + gap) {
      mark(left-edge + cut * card-width, y, 90deg)
    }
    for x in (left-edge - gap - length, page-width - left-edge + gap) {
      mark(x, top-edge + cut * card-height, 0deg)
    }
  }
}

// The first cut takes the crop marks away with the margin. These guide the next ones.
#let corner-marks(rows) = for row in range(rows + 1) {
  for column in range(4) {
    let (x, y) = (left-edge + column * card-width, top-edge + row * card-height)
    let (arm, stroke) = (1mm, 0.25pt + luma(55%))
    place(line(start: (x - arm, y), end: (x + arm, y), stroke: stroke))
    place(line(start: (x, y - arm), end: (x, y + arm), stroke: stroke))
  }
}

#let margin-line(side, how) = context {
  let words(size) = text(size: size, fill: site.soft-ink)[
    #text(weight: 600, deck.title) · #side · #how
  ]
  let scale = calc.min(1, 0.99 * 3 * card-width / measure(words(7pt)).width)
  place(top + center, dy: 7.5mm, words(7pt * scale))
}

// Turning a sheet on its long edge swaps its outer columns.
#let slot(index, mirrored: false, body) = {
  let column = calc.rem(index, 3)
  place(
    dx: left-edge + card-width * if mirrored { 2 - column } else { column },
    dy: top-edge + card-height * calc.quo(index, 3),
    block(width: card-width, height: card-height, body),
  )
}

#let is-played(card) = card.kind not in ("rules", "credits")

#for sheet in deck.sheets {
  let rows = calc.ceil(sheet.cards.len() / 3)
  page({
    margin-line(sheet.front, sheet.how)
    crop-marks
    corner-marks(rows)
    for (index, card) in sheet.cards.enumerate() {
      slot(index, if is-played(card) { front(card) } else { leaflet(card) })
    }
  })
  if deck.backs {
    page({
      margin-line(sheet.back, sheet.how)
      if not save-ink { slot(0, cloth(rows)) }
      for (index, card) in sheet.cards.enumerate() {
        slot(index, mirrored: true, if is-played(card) { seal } else { label(card) })
      }
    })
  }
}
