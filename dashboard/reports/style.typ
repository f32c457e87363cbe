// What every report starts with. Each value in `report` is a string or a number, which Typst shows as it is.
#let report = json(bytes(sys.inputs.report))
#let navy = rgb("#12436D")
#let muted(body) = text(fill: rgb("#55636E"), size: 9pt, body)

#set page(paper: sys.inputs.paper, margin: (x: 18mm, y: 20mm))
#set text(size: 10.5pt, lang: "en", region: "gb")
// A word too long for its column may break anywhere. Empty boxes allow that and leave the text searchable, but would
// part the joined letters of other scripts.
#show regex("[!-\\x{58F}\\x{1E00}-\\x{1FFF}]{16,}|\\S{40,}"): word => {
  let letters = word.text.clusters()
  let is-joined = word.text.contains(regex("[\\x{590}-\\x{1DFF}]"))
  let breakable = letters.join(if is-joined { sym.zws } else { box() })
  if letters.len() < 40 { box(breakable) } else { breakable }
}
#show heading: set text(fill: navy)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
#set table(stroke: (_, y) => (top: if y > 0 { 0.4pt + luma(215) }), inset: (x: 4pt, y: 4.5pt))

