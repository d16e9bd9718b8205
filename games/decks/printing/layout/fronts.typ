// The faces of the playing cards. Words take the room they need, and the picture has the rest.

#import "theme.typ": *
#import "fitting.typ": *
#import "pictures.typ": *

#let tab-width = 9mm
#let tab-height = 16.6mm
#let header-height = 8.6mm

// What shows of a card in a fan: a number or a star, above the emblem.
#let tab(card, colour, paper) = {
  let sign = if card.kind == "family" {
    titled(size: if card.number < 10 { 19pt } else { 15pt }, fill: on(colour.deep), str(card.number))
  } else {
    star(2.9mm, site.gold)
  }
  let cell(body) = block(width: tab-width - 0.4mm, height: 8mm, centred(body))
  // A wide photo passes behind it, and keeps its distance.
  place(top + left, dy: header-height - 0.5mm, rect(
    width: tab-width + 0.7mm,
    height: tab-height - header-height + 1.2mm,
    radius: (bottom-right: 3.9mm),
    fill: paper,
  ))
  // It overlaps the border, or a hairline would show between them.
  place(top + left, dx: -border, dy: -border, block(
    width: tab-width + border,
    height: border + tab-height,
    inset: (left: border / 2 + 0.2mm, top: border * 0.8),
    radius: (top-left: inner-radius + border, bottom-right: 3.2mm),
    fill: ground(colour.deep),
    stroke: edge(colour.tint),
    {
      cell(sign)
      cell({
        centred(circle(radius: 3.9mm, fill: white))
        centred(emblem(card, colour, 7.3mm))
      })
    },
  ))
}

#let header(card, colour) = {
  let width = inner-width - tab-width - 2 * padding
  let style = text.with(weight: 600, fill: colour.deep)
  let name = headline(card.family, style, 14pt, width, header-height - 1.8mm)
  // Centred over the picture, as far as the tab allows.
  let aside = calc.clamp((measure(name).width - width + tab-width) / 1mm, 0, tab-width / 1mm) * 1mm
  block(
    width: inner-width,
    height: header-height,
    inset: (left: aside, top: 0.4mm),
    align(center + horizon, name),
  )
}

#let banner(name, colour, scale) = block(
  width: inner-width,
  fill: ground(colour.deep),
  stroke: (y: edge(colour.tint)),
  outset: (x: border),
  inset: (y: 2.3mm * scale),
  align(center, {
    headline(name, titled.with(fill: on(colour.deep)), 17pt * scale, line-width, 12mm * scale)
  }),
)

#let story(card, scale) = if card.text != "" {
  set text(size: 8.6pt * scale, stretch: stretch-at(scale), hyphenate: card.text.len() > 160)
  let lines(words) = wrapped(words, line-width)
  // As tall as its siblings', so that a family's banners line up on the table.
  context {
    let heights = (card.text, ..card.siblings).map(words => measure(lines(words)).height)
    let height = calc.max(..heights) + 4mm * scale
    block(width: inner-width, height: height, align(center + horizon, lines(card.text)))
  }
}

// The whole family. The card's own is white on dark, or ringed, so that no colour is needed.
#let members(card, colour, scale) = {
  let count = card.members.len()
  let size = 9.4pt * scale
  let (margin, number-width) = (0.9mm, 1.5 * size)
  let room(columns) = (inner-width - 2 * margin) / columns - number-width - 0.7mm
  let style = text.with(weight: 500, stretch: stretch-at(scale * 0.96))
  let widest = calc.max(1pt, ..card.members.map(words => measure(style(size: size, words)).width))
  let columns = if count > 3 and widest * 0.84 <= room(2) { 2 } else { 1 }
  // A little smaller is better than a second line.
  size *= calc.clamp(0.98 * room(columns) / widest, 0.82, if columns == 2 or count == 3 { 1 } else { 0.9 })
  let entry(index) = {
    let own = index + 1 == card.number
    set text(size: size, fill: if own { on(colour.deep) } else { site.ink }, hyphenate: true)
    block(
      fill: if own { ground(colour.deep) },
      stroke: if own { edge(colour.deep) },
      radius: 0.65 * size,
      inset: (y: size * if columns == 2 { 0.32 } else { 0.26 }, right: 0.7mm),
      grid(
        columns: (number-width, room(columns)),
        align: (center + horizon, left + horizon),
        // On a disc, or the first of « 2 × 2 » would read « 12 × 2 ».
        box(width: number-width, height: 0.7 * size, {
          let dark = own == save-ink
          let (disc, ink) = if dark { (colour.deep, white) } else { (white, colour.deep) }
          centred(circle(radius: 0.47 * size, fill: disc, stroke: edge(colour.deep)))
          let digits = if index < 9 { 0.75 } else { 0.66 }
          centred(text(size: digits * size, weight: 600, fill: ink, str(index + 1)))
        }),
        style(wrapped(card.members.at(index), room(columns))),
      ),
    )
  }
  let rows = calc.ceil(count / columns)
  block(
    width: inner-width,
    fill: ground(colour.pale),
    radius: (bottom: inner-radius),
    inset: margin,
    stack(dir: ltr, ..range(count).map(entry).chunks(rows).map(column => stack(..column))),
  )
}

// What a golden card does.
#let power(card, colour, scale) = block(
  width: inner-width,
  fill: ground(site.gold.lighten(45%)),
  radius: (bottom: inner-radius),
  inset: (x: padding, y: 1.9mm * scale),
  align(center, stack(
    spacing: 1.4mm * scale,
    titled(size: 9.5pt * scale, card.role),
    text(size: 7.8pt * scale, stretch: stretch-at(scale * 0.95), card.power),
  )),
)

// With no picture, the name is the face. It keeps clear of the tab.
#let name-face(card, colour, height) = block(width: inner-width, height: height, {
  let clear = tab-height - header-height + 0.5mm
  let style = titled.with(fill: colour.deep)
  let size = if save-ink { 44pt } else { 64pt }
  let name = filling(card.name, style, size, line-width, height - clear - 1mm)
  let above = calc.max(clear, (height - measure(name).height) / 2)
  place(top + center, dy: above, name)
})

#let stage(card, colour, height) = block(width: inner-width, height: height, {
  let below = calc.min(1.6mm, height / 14)
  place(center + horizon, dy: -below / 2, illustration(card, colour, line-width, height - below))
})

#let front(card) = context {
  let colour = colours(card.colour)
  let golden = card.kind != "family"
  let bare = file-of(card.picture) == none
  // A clue must not outshine the name above it.
  let (title, emphasis) = if bare { (card.caption, 0.8) } else { (card.name, 1) }
  let (words, room) = shrink(scale => {
    let words = stack(
      if title != "" { banner(title, colour, scale * emphasis) },
      story(card, scale),
      if golden { power(card, colour, scale) } else { members(card, colour, scale) },
    )
    let height = measure(words).height
    // The picture gives way faster than the words do, but always reaches past the tab.
    let least = calc.max(25mm * calc.pow(scale, 3), tab-height - header-height + 1mm)
    if bare { least = calc.max(least, tab-height - header-height + 16mm * scale) }
    let room = inner-height - header-height
    (result: (words, room - height), fill: (height + least) / room)
  })
  let (tint, paper) = if golden { (site.gold, site.gold-pale) } else { (colour.tint, white) }
  if save-ink { paper = white }
  frame(tint, fill: paper, {
    let face = if bare { name-face } else { stage }
    stack(header(card, colour), face(card, colour, room), words)
    tab(card, colour, paper)
  })
}
