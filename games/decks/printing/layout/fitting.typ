// Makes words fit by measuring them. Nothing here clips. Every function needs a context.

// Stretches of text with no sure place to break: a line never starts with « ! », for one.
#let unbreakable = regex("(?:[(\\[{¿¡] |[^ ]| [^\\w ])+")

#let right-to-left = regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]")
#let one-word = regex("^\\P{L}?[\\p{L}’'-]+\\P{L}?$")

#let too-wide(words, width) = measure(words).width > width

// Whether its language breaks a word into pieces that are well within the line. Typst does not say
// when a line overflows, so this counts the lines that it makes at half the width.
#let hyphenates(word, width) = {
  let least = calc.ceil(2 * measure(word).width / width)
  let lines = text(hyphenate: true, top-edge: 1pt, bottom-edge: 0pt, par(leading: 0pt, word))
  word.contains(one-word) and measure(lines, width: width / 2).height >= least * 1pt
}

#let fraction = "\\d+⁄\\d+(?:\u{a0}000)*"

// Between any two letters, but not inside a fraction.
#let breaking-anywhere(word) = word.replace(regex(fraction + "|[^\\d]+|\\d"), match => {
  let pieces = if "⁄" in match.text { (match.text,) } else { match.text.clusters() }
  pieces.join("\u{200b}") + "\u{200b}"
})

// A string as a paragraph. A word wider than the line is hyphenated, or else may break anywhere.
#let wrapped(words, width) = context {
  // No letter is much wider than it is high, so most words need no measuring.
  let suspect(word) = word.len() * 1.3 * text.size > width and too-wide(word, width)
  let wide = words.matches(unbreakable).map(word => word.text).filter(suspect)
  let stubborn = wide.filter(word => not hyphenates(word, width))
  let breakable(word) = if word.text in stubborn { breaking-anywhere(word.text) } else { word.text }
  set text(hyphenate: true) if wide != stubborn
  set text(dir: rtl) if words.contains(right-to-left)
  block(width: width, if stubborn == () { words } else { words.replace(unbreakable, breakable) })
}

#let widest-word(words, style) = calc.max(
  1pt,
  ..words.matches(unbreakable).map(word => measure(style(word.text)).width),
)

// The result of `attempt(scale)` at about the largest scale that fills its room no more than once.
// Attempts are dear, so a bad overflow skips some.
#let shrink(attempt) = {
  let step = 0
  while step < 80 {
    let (result, fill) = attempt(calc.pow(0.95, step))
    if fill <= 1 { return result }
    step += calc.max(1, calc.floor(calc.log(fill, base: 1.13)))
  }
  panic("a card cannot hold its words")
}

// A string on one line, if a small sacrifice allows it, or else on as few as fit in `height`.
// Words stay whole down to half the size.
#let headline(words, style, size, width, height) = {
  let natural = measure(style(size: size, words)).width
  if natural * 0.78 <= width {
    return style(size: size * calc.min(1, 0.99 * width / calc.max(natural, 1pt)), words)
  }
  let whole = 0.99 * width / widest-word(words, style.with(size: size))
  let largest = if whole < 0.5 { 0.78 } else { calc.min(0.78, whole) }
  shrink(scale => {
    scale *= largest
    let lines = style(size: size * scale, hyphenate: scale < 0.6, wrapped(words, width))
    (result: lines, fill: measure(lines).height / height)
  })
}

// A string as large as it can be, up to `size`. Words stay whole down to 16 pt.
#let filling(words, style, size, width, height) = {
  let whole = 0.99 * width / widest-word(words, style.with(size: size))
  let largest = if whole * size < 16pt { 19pt / size } else { calc.min(1, whole) }
  shrink(scale => {
    let style = style.with(size: size * largest * scale)
    // Accents and descenders reach past the lines' own edges.
    let lines = style(pad(y: 0.22em, wrapped(words, width)))
    (result: lines, fill: measure(lines).height / height)
  })
}

// Narrower letters keep small print taller.
#let stretch-at(scale) = calc.clamp(scale - 0.04, 0.8, 0.96) * 100%
