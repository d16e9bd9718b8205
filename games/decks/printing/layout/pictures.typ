// A card's picture and its family's emblem. These need a context.

#import "theme.typ": *

#let file-of(picture) = deck.files.at(picture, default: none)
#let is-photo(file) = not file.ends-with(".svg")

#let star(radius, fill, points: 5, depth: 0.5) = box(width: 2 * radius, height: 2 * radius, place(
  top + left,
  polygon(fill: fill, stroke: (paint: fill, thickness: radius / 14, join: "round"), ..range(2 * points).map(i => {
    let reach = radius * if calc.even(i) { 1 } else { depth }
    let angle = i * 180deg / points
    (radius + reach * calc.sin(angle), radius - reach * calc.cos(angle))
  })),
))

#let centred(body) = place(center + horizon, body)

#let beads(radius, paint) = circle(radius: radius, stroke: (
  paint: paint,
  thickness: radius / 26,
  cap: "round",
  dash: (0pt, 2 * calc.pi * radius / 60),
))

// A few letters whose corners stay inside a circle.
#let lettering(letters, colour, diameter) = {
  let style = titled.with(fill: colour.deep, top-edge: "bounds", bottom-edge: "bounds")
  let (width, height) = measure(style(size: 100pt, letters))
  let diagonal = calc.max(calc.norm(width.pt(), height.pt()), 100)
  box(width: 2 * diameter, style(size: diameter * 100 / diagonal, letters))
}

#let emblem(card, colour, size) = {
  let file = file-of(card.emblem)
  let square = (width: size, height: size)
  if file == none {
    lettering(card.initial, colour, size * 0.86)
  } else if is-photo(file) {
    box(radius: 50%, clip: true, image(file, ..square, fit: "cover"))
  } else {
    image(file, width: size * 0.76, height: size * 0.76, fit: "contain")
  }
}

// A drawing stands on a coloured ground, or a cloud would vanish into the paper.
#let drawing(file, colour, size, golden) = box(width: size, height: size, {
  centred(if save-ink {
    none
  } else if golden {
    star(size * 0.475, site.gold.lighten(35%), points: 16, depth: 0.8)
  } else {
    circle(radius: size / 2, fill: colour.pale)
  })
  let side = size * if golden { 0.72 } else { 0.8 }
  centred(image(file, width: side, height: side, fit: "contain"))
})

// Whole, since a crop could behead a pupil.
#let photo(file, colour, width, height) = {
  let natural = measure(image(file))
  let scale = calc.min(width / natural.width, height / natural.height)
  let whole = image(file, width: natural.width * scale, height: natural.height * scale)
  box(radius: 1.4mm, clip: true, stroke: 0.3mm + colour.tint, whole)
}

// As large as `width` and `height` allow.
#let illustration(card, colour, width, height) = {
  let file = file-of(card.picture)
  if is-photo(file) {
    photo(file, colour, width, height)
  } else {
    drawing(file, colour, calc.min(height, 40mm), card.kind != "family")
  }
}
