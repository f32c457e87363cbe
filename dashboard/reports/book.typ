#set document(title: report.title)
#set page(flipped: true, margin: (x: 13mm, top: 12mm, bottom: 18mm), footer: text(size: 7pt, fill: luma(90), report.footer))
#set text(size: 9pt)
#let alarm = rgb("#B5123C")
#let title(body) = block(below: 7pt, text(size: 12pt, fill: navy, strong(body)))
// Text is cut to its box, so that no name or sentence can run on to a second page.
#let cut(height, body) = block(height: height, width: 100%, clip: true, inset: (top: 1.5pt), body)
#let heatmap(svg, height) = if svg != none {
  image(bytes(svg), format: "svg", width: 100%, height: height, fit: "stretch", alt: "Heatmap")
}
#let standing(word) = text(fill: if word in ("Today", "This week", "Concern") { alarm } else { luma(70) }, strong(word))

#let circle-plot(plot) = layout(space => {
  let width = calc.min(space.width, 135mm * plot.shape)
  align(center + horizon, block(width: width, height: width / plot.shape, {
    image(bytes(plot.svg), format: "svg", width: 100%, alt: "Segments round a circle")
    for label in plot.labels {
      place(top + left, dx: label.x * 100% - 25mm, dy: label.y * 100% - 15mm, box(width: 50mm, height: 30mm, {
        set text(size: label.size * width)
        set par(leading: 0.5em)
        align(center + horizon)[#text(fill: rgb(label.colour), strong(label.name)) \ #label.count]
      }))
    }
  }))
})

#grid(
  columns: (1fr, ..report.figures.map(_ => auto)), column-gutter: 9mm,
  [#cut(9mm, text(size: 22pt, fill: navy, strong(report.title))) #v(-8pt) #muted(report.scope)],
  ..report.figures.map(figure => stack(
    spacing: 6.5pt,
    muted(figure.name),
    text(size: 22pt, fill: if figure.needs_action { alarm } else { navy }, strong(figure.value)),
    text(size: 8pt, figure.remark),
  )),
)
#line(length: 100%, stroke: 0.5pt + luma(200))

#grid(
  columns: if report.circle == none { (0pt, 1fr) } else { (5fr, 7fr) }, column-gutter: 8mm,
  if report.circle != none {
    title[Segments]
    block(height: 135mm, width: 100%, align(horizon, circle-plot(report.circle)))
    align(center, muted[A dot is a client. Any in red needs a call.])
  },
  {
    title[Call first]
    if report.pressing.len() == 0 { muted(report.nobody) }
    grid(
      columns: (1fr, 1fr), column-gutter: 5mm, row-gutter: 2mm,
      ..report.pressing.map(each => (
        cut(20mm)[#text(size: 10.5pt, strong(each.name)) #h(4pt) #standing(each.band) \ #each.why],
        stack(spacing: 3pt, text(size: 7.5pt, each.caption), heatmap(each.svg, 14mm)),
      )).flatten(),
    )
    v(2mm)
    if report.risk.len() > 0 {
      title[Top of the risk table]
      table(
        columns: (1fr, 1.8fr, 27mm, auto, auto, auto), inset: (x: 3pt, y: 3.5pt),
        align: (x, _) => horizon + if x in (3, 4) { right } else { left },
        table.header(..("Client", "What", "40 weeks", "Amount", "Habit score", "Status").map(muted)),
        ..report.risk.map(each => (
          cut(3.8mm, each.name), cut(3.8mm, each.what), heatmap(each.svg, 5.5mm),
          each.amount, each.score, standing(each.status),
        )).flatten(),
      )
    } else {
      title[Largest clients]
      table(
        columns: (1fr, 1fr, auto), align: (left, left, right), inset: (x: 3pt, y: 2.5pt),
        ..report.largest.flatten().map(words => if words.len() > 30 { cut(3.8mm, words) } else { words }),
      )
    }
  },
)
