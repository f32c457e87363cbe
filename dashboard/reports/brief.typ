#set document(title: "Meeting brief")
#set page(margin: (x: 16mm, top: 14mm, bottom: 20mm))
#set text(size: 9.5pt)
#show heading.where(level: 2): set block(above: 1.2em, below: 0.6em)
#set table(inset: (x: 3pt, y: 3.8pt))
#let (pale, teal) = (rgb("#ADD1F1"), rgb("#28A197"))
#let bar(share, colour, height) = rect(width: share * 100%, height: height, fill: colour, radius: 1pt)
#let swatch(colour, name) = box[#box(width: 6pt, bar(1, colour, 6pt)) #muted(name)]
#let column(share, colour, whole) = rect(
  width: 6pt, height: share * 62pt, fill: if whole { colour } else { colour.lighten(60%) },
)

#let sheet(about, contents, body) = page(footer: text(size: 7.5pt, fill: rgb("#55636E"), contents.footer))[
  #muted[#about, #contents.period]
  #heading(text(size: if report.title.len() > 40 { 12pt } else { 22pt }, report.title))
  #v(0.3em)
  #body

  == To talk about
  #enum(spacing: 0.9em, ..contents.questions)
]

#let spending-page(spending) = [
  #let earlier(amount) = if spending.before != none { text(fill: luma(90), amount) }
  #text(size: 12pt)[#spending.total]
  #if spending.caveats != "" { block(above: 0.7em, muted(spending.caveats)) }

  #grid(
    columns: (1fr, 1fr),
    gutter: 9mm,
    [
      == In and out
      #table(
        columns: (1fr, auto, auto),
        align: (left, right, right),
        table.header([], muted(spending.now), muted(spending.before)),
        ..spending.flows.map(((flow, now, before)) => (flow, strong(now), earlier(before))).flatten(),
      )
      #muted(spending.months.cash)
    ],
    [
      == Month by month
      #if spending.months.has_income [#swatch(teal, "Income") #h(6pt)]
      #swatch(navy, "Spending")
      #if spending.months.bars.any(month => not month.last()) { muted[(pale: in part)] } #h(1fr) #muted[Tallest: #spending.months.tallest]
      #v(-4pt)
      #grid(
        columns: (1fr,) * spending.months.bars.len(),
        rows: (62pt, auto),
        row-gutter: 4pt,
        align: center + bottom,
        ..spending.months.bars.map(((_, income, spending, whole)) => stack(
          dir: ltr, spacing: 1pt, column(income, teal, whole), column(spending, navy, whole),
        )),
        ..spending.months.bars.map(month => text(size: 7.5pt, fill: luma(90), month.at(0))),
      )
    ],
  )

  #grid(
    columns: if spending.streams.len() > 0 { (3fr, 2fr) } else { 1fr },
    column-gutter: 9mm,
    [
      == Where it went
      #table(
        columns: (auto, 1fr, auto, auto),
        align: (x, _) => horizon + if x > 1 { right } else { left },
        table.header([], [], swatch(navy, spending.now), if spending.before != none { swatch(pale, spending.before) }),
        ..spending.rows.map(row => (
          row.heading,
          stack(spacing: 1pt, bar(row.bars.at(0), navy, 4pt), bar(row.bars.at(1), pale, 2pt)),
          row.now,
          earlier(row.before),
        )).flatten(),
        strong[Spending], [], strong(spending.sum.at(0)), earlier(spending.sum.at(1)),
      )
    ],
    ..if spending.streams.len() > 0 {
      ([
        == Largest regular payments
        #table(
          columns: (1fr, auto),
          align: (left + horizon, right + horizon),
          ..spending.streams.map(((party, amount, how)) => ([#party \ #muted(how)], amount)).flatten(),
        )
      ],)
    },
  )

  == What changed
  #list(..spending.changes)
]

#if report.portfolio != none { sheet("Your portfolio", report.portfolio, portfolio-page(report.portfolio)) }
#if report.spending != none { sheet("Your money", report.spending, spending-page(report.spending)) }
