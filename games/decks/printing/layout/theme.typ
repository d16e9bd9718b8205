// The deck's data, and the sizes, colours and fonts that every card shares.

// People's words arrive as strings, which Typst never reads as markup.
#let deck = json("deck.json")

#let card-width = 63mm
#let card-height = 88mm
// White around each frame, so that one slightly crooked cut can serve two cards.
#let rim = 2.5mm
#let border = 1.2mm
#let inner-width = card-width - 2 * (rim + border)
#let inner-height = card-height - 2 * (rim + border)
#let inner-radius = 2.4mm
#let padding = 1.8mm
#let line-width = inner-width - 2 * padding

#let colours(name) = deck.palette.at(name).pairs().map(((key, hex)) => (key, rgb(hex))).to-dict()
#let site = colours("root")

// Typst's own fonts, for Greek, Cyrillic and mathematics.
#let fallbacks = ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
#let text-font = ("Fredoka", ..fallbacks)
#let title-font = ("Fraunces", ..fallbacks)
#let titled = text.with(font: title-font, weight: 700, stretch: 100%)

// To save ink, a ground is left out, and what was white on it takes its colour.
#let save-ink = deck.at("save_ink", default: false)
#let ground(paint) = if not save-ink { paint }
#let on(paint) = if save-ink { paint } else { white }
#let edge(paint) = if save-ink { 0.25mm + paint }

#let frame(tint, fill: white, body) = place(dx: rim, dy: rim, {
  let outer = (width: card-width - 2 * rim, height: card-height - 2 * rim)
  let outline = rect.with(..outer, radius: inner-radius + border)
  place(outline(fill: ground(tint)))
  place(dx: border, dy: border, block(
    width: inner-width,
    height: inner-height,
    radius: inner-radius,
    fill: fill,
    body,
  ))
  if save-ink { place(outline(stroke: 0.4mm + tint)) }
})
