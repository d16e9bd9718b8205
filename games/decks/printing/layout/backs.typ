// The back: a gingham tablecloth with no border, which runs on from card to card and past the
// outer cuts, so that a printer's drift between the two sides marks no card.

#import "theme.typ": *
#import "fitting.typ": headline
#import "pictures.typ": beads, centred, star

#let bleed = 2.5mm
// A whole number of checks each way makes every back the same.
#let (across, down) = (7, 10)

#let stripes(columns, rows) = {
  let (x, y) = (card-width / across, card-height / down)
  let at(column, row) = (bleed + column * x, bleed + row * y)
  let (above, below) = (-1, rows + 1)
  for column in range(-rows - 1, columns + 2) {
    for (start, end) in ((above, below), (rows - above, rows - below)) {
      (
        curve.move(at(column + start - 0.25, above)),
        curve.line(at(column + start + 0.25, above)),
        curve.line(at(column + end + 0.25, below)),
        curve.line(at(column + end - 0.25, below)),
        curve.close(mode: "straight"),
      )
    }
  }
}

// Under so many rows of three cards.
#let cloth(rows) = place(dx: -bleed, dy: -bleed, block(
  width: 3 * card-width + 2 * bleed,
  height: rows * card-height + 2 * bleed,
  clip: true,
  // The second coat misses the crossings. Transparency would be simpler, but slows printers down.
  for (rule, pallor) in (("non-zero", 15%), ("even-odd", 62%)) {
    let fill = colours("red").tint.lighten(pallor)
    place(curve(fill: fill, fill-rule: rule, ..stripes(3 * across, rows * down)))
  },
))

// With no title, so that families from several collections can be shuffled together.
#let seal = {
  if not save-ink { centred(star(21.5mm, site.card-back, points: 28, depth: 0.94)) }
  centred(circle(radius: 18.4mm, fill: white))
  centred(beads(17mm, site.card-back))
  place(center + horizon, dy: -4.4mm, image("logo.svg", width: 18mm))
  place(center + horizon, dy: 8.6mm, titled(size: 15pt, fill: site.felt, "Tablée"))
}

// The rules and the credits must not be dealt by mistake.
#let label(card) = context centred(block(
  width: 50mm,
  inset: (y: 5mm),
  radius: 3mm,
  fill: white,
  stroke: 0.8mm + site.felt,
  stack(
    spacing: 4mm,
    image("logo.svg", width: 16mm),
    headline(deck.title, titled.with(fill: site.felt), 16pt, 43mm, 22mm),
    text(size: 11pt, weight: 500, card.name),
  ),
))
