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
#let heatmap-key = [In a heatmap, rows are weekdays and columns are weeks. Darker days cost more, orange outlines the contours that weigh most,
  pink marks a concern’s dates, and a blank day has no data.]
#let heatmap-block(heatmap) = block(breakable: false, grid(
  columns: (8mm, 1fr), row-gutter: (6pt, 2pt),
  grid.cell(colspan: 2)[#text(size: 9pt, strong(heatmap.title)) #h(1fr) #muted(heatmap.figures)],
  [], box(width: 100%, height: 7pt, for (week, month) in report.months.tickvals.zip(report.months.ticktext) {
    place(dx: week / 40 * 100%, text(size: 7pt, box(width: 20mm, month)))
  }),
  grid(rows: (29mm / 7,) * 7, align: horizon, ..("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun").map(text.with(size: 7pt))),
  image(bytes(heatmap.svg), format: "svg", width: 100%, height: 29mm, fit: "stretch", alt: heatmap.figures),
  [], pad(top: 3pt, text(size: 8.5pt, heatmap.contours)),
))
#let concern-block(concern) = {
  block(sticky: true, breakable: false, above: 1.8em)[
    #text(size: 12pt, strong(concern.title)) #h(1fr) #muted(concern.standing)

    #concern.sentence
    #if concern.accounts.len() > 0 [\ #muted[#if concern.accounts.len() > 1 [Accounts] else [Account]: #concern.accounts.join("; ")]]
  ]
  if concern.heatmap != none { heatmap-block(concern.heatmap) }
  set text(size: 9pt)
  if concern.rows.len() > 0 {
    table(
      columns: (auto, 1.5fr, 1fr, auto),
      align: (left, left, left, right),
      inset: (x: 4pt, y: 3pt),
      table.header(table.cell(colspan: 4, strong[#concern.title: #lower(concern.scope)])),
      ..concern.rows.map(((when, what, details, amount)) => (when, what, muted(details), amount)).flatten(),
    )
  }
}

#muted[ClientLens evidence pack#if subject != none [ for decision #subject.id]]
#heading(text(size: 20pt, report.title))
#muted[Client id #report.client_id]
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
#block(fill: rgb("#F3F8FC"), inset: 8pt, width: 100%, muted(report.notice))

== Concerns
#if report.caveat != none { par(report.caveat) }
#if report.concerns.any(concern => concern.heatmap != none) {
  block(sticky: true, muted(heatmap-key))
}
#or-none(report.concerns, report.concerns.map(concern-block).join())

== #if subject == none [Decisions] else [Earlier decisions]
#or-none(report.decisions, report.decisions.map(decision-block).join())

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

== Categories and scores
#or-none(report.categories, {
  set text(size: 9pt)
  table(
    columns: (1fr, 1fr, auto, auto, auto, auto),
    align: (left, left, right, right, right, right),
    inset: (x: 6pt, y: 3pt),
    table.header(..("Category", "Status", "In the period", "Amount", "Score", "Network").map(muted)),
    ..report.categories.flatten(),
  )
})
#if report.unused != "" { muted[No payments in this period: #report.unused.] }

== What this rests on
#table(columns: (auto, 1fr, auto, 1fr), ..report.versions.map(((name, value)) => (muted(name), value)).flatten())
