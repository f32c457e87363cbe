#set document(title: "Meeting brief")
#set page(margin: (y: 16mm), footer: muted(report.footer))
#let bar(share, colour, height) = rect(width: share * 100%, height: height, fill: colour, radius: 1pt)
#let pale = rgb("#ADD1F1")

#muted[Your spending, #report.period]
#heading(text(size: if report.title.len() > 40 { 14pt } else { 22pt }, report.title))
#v(0.3em)
#text(size: 12pt, report.total)

== Where it went
#table(
  columns: (auto, 1fr, auto, auto),
  align: (x, _) => horizon + if x > 1 { right } else { left },
  inset: (x: 4pt, y: if report.rows.len() > 17 { 3.4pt } else { 5pt }),
  table.header(
    muted[Category], [],
    [#box(width: 6pt, bar(1, navy, 6pt)) #muted(report.now)],
    if report.before != none [#box(width: 6pt, bar(1, pale, 6pt)) #muted(report.before)],
  ),
  ..report.rows.map(row => (
    row.category,
    stack(spacing: 1pt, bar(row.bars.at(0), navy, 4pt), bar(row.bars.at(1), pale, 2pt)),
    row.now,
    text(fill: luma(90), row.before),
  )).flatten(),
)

== What changed
#list(..report.changes)

== To talk about
#enum(spacing: 1em, ..report.questions)
