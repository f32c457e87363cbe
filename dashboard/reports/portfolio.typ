// A portfolio's figures, line, mix and holdings, from portfolio_page.py.
#let value-chart(chart) = block(width: 100%, height: 52mm, inset: (left: 19mm, bottom: 5mm, top: 2mm), {
  let label(body) = text(size: 7.5pt, fill: luma(90), body)
  let at(points) = points.map(((x, y)) => (x * 100%, y * 100%))
  let through(points, ..style) = place(curve(
    ..style, curve.move(points.first()), ..points.slice(1).map(curve.line),
  ))
  for (y, amount) in chart.amounts {
    place(dy: y * 100%, line(length: 100%, stroke: 0.4pt + luma(225)))
    place(dx: -31mm, dy: y * 100% - 2.5pt, box(width: 30mm, align(right, label(amount))))
  }
  for (x, month) in chart.months {
    place(dx: x * 100% - 10mm, dy: 100% + 4pt, box(width: 20mm, align(center, label(month))))
  }
  if chart.put_in != none {
    through(at(chart.value + chart.put_in.rev()), fill: rgb("#E4F0FA"), stroke: none)
    through(at(chart.put_in), stroke: (paint: luma(90), thickness: 0.9pt, dash: "dotted"))
  }
  through(at(chart.value), stroke: (paint: navy, thickness: 1.4pt, join: "round"))
})

#let portfolio-page(portfolio) = {
  let key(stroke, name) = [#box(baseline: -2.5pt, line(length: 12pt, stroke: stroke)) #muted(name)]
  text(size: 12pt, portfolio.headline)
  if portfolio.figures.len() > 0 {
    block(above: 1.8em, grid(
      columns: (1fr,) * 4,
      column-gutter: 3mm,
      ..portfolio.figures.map(((name, value, remark)) => stack(
        spacing: 7pt, muted(name), text(size: 15pt, fill: navy, weight: "bold", value), muted(remark),
      )),
    ))
  }
  if portfolio.chart != none {
    block(breakable: false, above: 2.2em, {
      grid(
        columns: (1fr, auto),
        align: horizon,
        heading(level: 2, portfolio.chart.title),
        [
          #key(1.4pt + navy, "Value")
          #if portfolio.chart.put_in != none [
            #h(6pt) #key((paint: luma(90), thickness: 0.9pt, dash: "dotted"), "Money put in")
          ]
        ],
      )
      value-chart(portfolio.chart)
    })
  }
  let halves = ()
  if portfolio.mix.len() > 0 {
    halves.push[
      == The mix
      #table(
        columns: (auto, 1fr, auto, auto),
        inset: (x: 4pt, y: 3.8pt),
        align: (x, _) => horizon + if x > 1 { right } else { left },
        ..portfolio.mix.map(((name, share, percent, value)) => (
          name, rect(width: share * 100%, height: 5pt, fill: rgb("#6BACE6"), radius: 1pt), percent, value,
        )).flatten(),
      )
    ]
  }
  if portfolio.steps.len() > 0 {
    halves.push[
      == #portfolio.gain
      #table(
        columns: (1fr, auto),
        align: (left, right),
        ..portfolio.steps.enumerate().map(((at, step)) => {
          if at in (0, portfolio.steps.len() - 1) { step.map(strong) } else { step }
        }).flatten(),
      )
    ]
  }
  if halves.len() > 0 {
    block(breakable: false, above: 1.6em, grid(columns: (1fr, 1.25fr).slice(0, halves.len()), gutter: 9mm, ..halves))
  }
  if portfolio.holdings.len() > 0 [
    == What is held
    #table(
      columns: (1fr, auto, 22mm, auto, 12mm),
      align: (x, _) => if x > 2 { right } else { left },
      ..portfolio.holdings.map(((name, priced, class, value, share)) => (
        name, muted(priced), muted(class), value, share,
      )).flatten(),
    )
  ]
}

