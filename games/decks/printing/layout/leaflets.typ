// The two cards that are read rather than played: the rules and the credits.

#import "theme.typ": *
#import "fitting.typ": *

#let band-height = 7.6mm

#let collection(card, scale) = align(center, stack(
  spacing: 3mm * scale,
  image("logo.svg", width: 15mm * scale * scale),
  headline(card.title, titled.with(fill: site.felt), 15pt * scale, line-width, 14mm * scale),
  ..if card.credit != "" { (wrapped(card.credit, line-width),) },
  line(length: 30%, stroke: 0.3mm + site.line),
))

#let leaflet(card) = context frame(site.felt-light, {
  let room = inner-height - band-height - 2 * padding
  let parts = shrink(scale => {
    let size = if card.kind == "credits" { 7.4pt } else { 8.4pt } * scale
    let style = text.with(size: size, stretch: stretch-at(scale), hyphenate: false)
    let section((lead, words)) = style[#text(weight: 600, fill: site.felt, lead) #words]
    let parts = (
      ..if card.kind == "credits" { (style(size: 8.4pt * scale, collection(card, scale)),) },
      ..card.sections.map(section),
      align(center, style(size: 6.6pt * scale, fill: site.soft-ink, card.note)),
    )
    (result: parts, fill: measure(stack(spacing: 2.2mm, ..parts), width: line-width).height / room)
  })
  block(
    width: inner-width,
    height: band-height,
    outset: (x: border, top: border),
    radius: (top: inner-radius + border),
    fill: ground(site.felt),
    stroke: (bottom: edge(site.felt-light)),
    place(center + horizon, dy: -border / 2, titled(size: 13pt, fill: on(site.felt), card.name)),
  )
  pad(padding, block(height: room, width: line-width, stack(spacing: 1fr, ..parts)))
})
