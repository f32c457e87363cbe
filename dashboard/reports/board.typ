#set document(title: "Board report")
#set page(footer: context muted[ClientLens board report. It names no client. #h(1fr) Page #counter(page).display("1 of 1", both: true)])
#let colours = (navy, rgb("#28A197"))
#let swatch(at, name) = [#box(width: 7pt, height: 7pt, fill: colours.at(at)) #muted(name)]

#muted[Board report on vulnerable clients]
#heading(text(size: 18pt, report.headline))
#v(0.5em)
#table(columns: (auto, 1fr), ..report.about.map(((name, value)) => (muted(name), value)).flatten())

#for (title, rows) in report.charts {
  let longest = calc.max(1, ..rows.map(row => row.bars.map(bar => bar.first())).flatten())
  block(breakable: false, above: 1.5em, {
    heading(level: 2, title)
    if rows.first().bars.len() > 1 [#swatch(0, "This period, above") #h(1em) #swatch(1, "Period before, below")]
    grid(columns: (52mm, 1fr), row-gutter: 5pt, align: horizon, ..rows.map(row => (
      text(size: 9pt, row.label),
      stack(spacing: 1pt, ..row.bars.enumerate().map(((at, (length, label))) => stack(
        dir: ltr, spacing: 3pt,
        rect(width: length / longest * 88%, height: 7pt, fill: colours.at(at)),
        text(size: 8pt, label),
      ))),
    )).flatten())
  })
}

#for each in report.tables {
  block(breakable: each.rows.len() > 15, above: 1.5em, {
    heading(level: 2, each.title)
    if each.note != "" { block(sticky: true, muted(each.note)) }
    set text(size: if each.columns.len() > 6 { 8.5pt } else { 10pt })
    let figures = each.columns.len() - 1
    table(
      columns: (if figures > 5 { 2fr } else { 3fr },) + (1.1fr,) * figures,
      align: (column, _) => bottom + if column == 0 { left } else { right },
      table.header(..each.columns.map(name => text(fill: rgb("#55636E"), size: 8pt, name))),
      ..each.rows.flatten(),
    )
  })
}

== How it is counted
#table(columns: (auto, 1fr), ..report.definitions.map(((name, meaning)) => (muted(name), text(size: 9pt, meaning))).flatten())
