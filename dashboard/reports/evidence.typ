#set document(title: "Evidence pack")
#set page(footer: context muted[#report.printed #h(1fr) Page #counter(page).display("1 of 1", both: true)])
#let or-none(items, body) = if items.len() == 0 { muted[None.] } else { body }

#let subject = report.subject
#let decision-block(decision, ..more) = block(stroke: (left: 1.5pt + navy), inset: (left: 8pt, y: 2pt), below: 1.2em)[
  #strong(decision.title) \
  #muted(decision.signed)
  #list(..decision.reasons)
  #if decision.reason != "" [Reason given: #decision.reason]
  #for line in more.pos() { parbreak(); line }
]
#let timeline(entries) = or-none(entries, table(
  columns: (36mm, 28mm, 26mm, 1fr),
  ..entries.map(((when, kind, actor, what, note)) => (
    muted(when), kind, muted(actor), (what, note).filter(part => part != "").join(linebreak()),
  )).flatten(),
))

#muted[ClientLens evidence pack#if subject != none [ for decision #subject.id]]
#heading(text(size: 20pt, report.title))
#v(0.5em)

#if subject != none [
  == The decision of #subject.when
  #decision-block(subject, ..subject.links, [Compliance’s outcome: #subject.outcome.])

  == Then and now
  #if type(subject.compared) == str { subject.compared } else {
    table(
      columns: (34mm, 1fr, 1fr),
      table.header(..("What", "Then", "Now (" + subject.latest + ")").map(muted)),
      ..subject.compared.map(((what, before, after)) => (
        muted(what), before, if before == after { after } else { strong(after) },
      )).flatten(),
    )
    muted[Bold marks what has changed.]
  }

  == Since the decision
  #timeline(subject.since)

  #pagebreak()
  #heading(text(size: 15pt)[As it was on #subject.when])
  #muted[Nothing from here on is later than the decision.]
]
#table(columns: (auto, 1fr, auto, 1fr), ..report.versions.map(((name, value)) => (muted(name), value)).flatten())
#block(fill: rgb("#F3F8FC"), inset: 8pt, width: 100%, muted(report.notice))

== #if subject == none [Decisions] else [Earlier decisions]
#or-none(report.decisions, report.decisions.map(decision-block).join())

== Concerns
#if report.caveat != none { report.caveat }
#or-none(report.concerns, table(
  columns: (auto, 1fr, auto, auto),
  table.header(..("Severity", "Concern", "Dates", "Standing").map(muted)),
  ..report.concerns.flatten(),
))
#if report.unused != "" [No payments in this period: #report.unused.]
#for concern in report.behind {
  block(sticky: true, above: 1.2em)[#strong(concern.title) #h(1fr) #muted(concern.scope)]
  set text(size: 9pt)
  table(
    columns: (auto, 1fr, 1.2fr, auto),
    align: (left, left, left, right),
    inset: (x: 4pt, y: 3pt),
    ..concern.rows.map(((when, what, details, amount)) => (when, what, muted(details), amount)).flatten(),
  )
}

== Cases
#or-none(report.cases, {
  table(
    columns: (1fr, auto, 1fr, auto, auto, 1fr),
    table.header(..("About", "Opened", "Owner", "Driver", "First contact", "Standing").map(muted)),
    ..report.cases.flatten(),
  )
  muted[Their journals are in the timeline.]
})

== Timeline
#timeline(report.timeline)

#if report.portfolio != none {
  heading(level: 2)[Portfolio]
  set text(size: 9.5pt)
  portfolio-page(report.portfolio)
  for caveat in report.portfolio.caveats { par(muted(caveat)) }
}

== Heatmaps and scores
#or-none(report.heatmaps, {
  block(sticky: true, muted[
    Rows are weekdays and columns are weeks. Darker days cost more, up to the category’s largest day. An outline
    is a contour, pink marks a concern’s dates, and a blank day has no data.
  ])
  for heatmap in report.heatmaps {
    block(breakable: false, above: 1.2em, grid(
      columns: (8mm, 1fr), row-gutter: (6pt, 2pt),
      grid.cell(colspan: 2)[#strong(heatmap.category): #heatmap.status #h(1fr) #muted(heatmap.figures)],
      [], box(width: 100%, height: 7pt, for (week, month) in report.months.tickvals.zip(report.months.ticktext) {
        place(dx: week / 40 * 100%, text(size: 7pt, box(width: 20mm, month)))
      }),
      grid(rows: (29mm / 7,) * 7, align: horizon, ..("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun").map(text.with(size: 7pt))),
      image(bytes(heatmap.svg), format: "svg", width: 100%, height: 29mm, fit: "stretch", alt: heatmap.figures),
    ))
  }
})
