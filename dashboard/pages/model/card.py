"""The model card. Every figure on it comes from a file that `clientlens evaluate` wrote."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.graph import graph
from dashboard.components.layout import card, disclosure, note
from dashboard.components.tables import Column, table
from dashboard.figures.study import classes_figure, loss_figure
from pipeline.core import formats
from pipeline.evaluation import published
from pipeline.evaluation.findings import Figures, StudyFigures, Trials
from pipeline.views.results import NOTICE
from pipeline.views.run_view import RunView

IN_WORDS = {
    "What it is for": (
        "It helps a manager to notice signs in a client’s money that they may be coming to harm, so that an unsuitable "
        "product is not promoted to them. The score says how regular and heavy a pattern is. Concerns "
        "compare a client with their own past."
    ),
    "What it learned from": (
        "The built-in model learned only from a simulated town, labelled by a rule about shapes. "
        "Concerns follow fixed rules, set mostly on simulated accounts. The rules for portfolios "
        "were set on simulations alone, and are untested on real outcomes."
    ),
    "What it cannot do": (
        "Its one test on real outcomes is of money trouble among retail borrowers. It sees only the "
        "accounts that it is given, cannot know why money was spent, and says little with under 12 weeks "
        "of history."
    ),
}


def card_tab(view: RunView) -> list[Component | None]:
    return [
        note(NOTICE),
        html.Div([card(title, html.P(text)) for title, text in IN_WORDS.items()], className="columns thirds"),
        _outcomes(),
        html.Div([_concerns(), _categories()], className="columns halves even"),
        disclosure("Method", _network(view)),
    ]


def _network(view: RunView) -> Component:
    networks = published.load_networks()
    is_measured = all(each.model == view.summary.model for each in networks)
    columns = [Column("Measured on"), Column("Heatmaps", True), Column("F1 against the rule", True)]
    rows = [
        [_source(each), formats.digits(each.heatmaps), formats.digits(each.f1, ".1%")] for each in networks
    ]
    return card(
        "The network recognises the shapes that it was taught",
        None if is_measured else note("These figures are for the built-in model. This run used another."),
        table(columns, rows, "The network"),
        *_study(published.load_study()),
        subtitle="A rule made the labels, so it scores 100% itself. F1 balances misses and false alarms.",
    )


def _source(figures: Figures) -> str:
    return ", ".join(figures.files) or "The simulated town"


def _outcomes() -> Component:
    figures = published.load_outcomes()
    own = next(iter(figures.methods.values()))
    rows = [
        [name, str(each.found), str(each.false_alarms), str(figures.leads.get(name, formats.BLANK))]
        for name, each in figures.methods.items()
    ]
    kinds = [[kind, str(each.found), str(each.false_alarms)] for kind, each in figures.by_concern.items()]
    counts = [Column("Defaulted, and flagged", True), Column("Did not, and flagged", True)]
    return card(
        f"Concerns found {own.found.clients} of {own.found.of} real borrowers who later defaulted, "
        f"and flagged {own.false_alarms.clients} of the other {own.false_alarms.of}",
        table(["Method", *counts, Column("Weeks before the loan (quartiles)", True)], rows, "Real outcomes"),
        html.P(
            "Percentages are 95% intervals. The crude rule flags a balance under 15% of a month’s income "
            "within 26 weeks. These accounts were also used to set the limits, so test on your own history: "
            "“clientlens evaluate outcomes”.",
            className="small muted",
        ),
        disclosure("By kind of concern", table(["Concern", *counts], kinds, "Real outcomes by concern")),
        subtitle="A Czech bank’s accounts up to the day of each loan (Berka and Sochorová, 1999). "
        "Default stands in for money trouble: ClientLens is never for credit decisions.",
    )


def _concerns() -> Component:
    figures, worst = published.load_concerns(), published.load_unplanted()
    own = next(iter(figures.methods.values()))
    rows = [
        [
            name,
            formats.digits(each.recall, ".1%"),
            formats.digits(each.untouched_flagged, ".1%"),
        ]
        for name, each in figures.methods.items()
    ]
    columns = [
        Column("Method"),
        Column("Harmed clients found", True),
        Column("Others flagged", True),
    ]
    return card(
        f"Concerns find {formats.percent(own.recall)} of planted harm",
        table(columns, rows, "Concerns"),
        html.P(
            f"It depends on the book. In {_source(worst)}, another simulation, "
            f"{formats.percent(next(iter(worst.flagged.values())))} of clients are flagged with nothing planted.",
            className="small muted",
        ),
        subtitle=f"Simulated episodes, planted by rule in {_source(figures)}. Real harm may look different.",
    )


def _categories() -> Component:
    figures = published.load_categories()
    rows = [
        [
            name.capitalize(),
            formats.digits(each.answered, ".1%"),
            formats.digits(each.right, ".1%"),
            formats.digits(each.costly, ".2%"),
        ]
        for name, each in figures.descriptors.items()
    ]
    columns = [
        Column("Texts"),
        Column("Given a category", True),
        Column("Of those, right", True),
        Column("Called gambling or credit", True),
    ]
    return card(
        f"{formats.percent(figures.descriptors['all'].right)} of categories are right, from text alone",
        table(columns, rows, "Categories"),
        subtitle="Real purchase-card text from the City of Toronto, judged by its merchant codes.",
    )


def _study(study: StudyFigures) -> list[Component]:
    def results(title: str, trials: dict[str, Trials]) -> Component:
        rows = [
            [
                name,
                formats.digits(each.mean, ".1%"),
                f"{min(each.f1s):.0%} to {max(each.f1s):.0%}",
                formats.digits(each.published, ".1%"),
            ]
            for name, each in trials.items()
        ]
        return table(
            [title, Column("Mean F1", True), Column("Range of runs", True), Column("Published", True)],
            rows,
            title,
        )

    folds, test = study.cross_validation, study.bootstrap
    return [
        html.H3("The published study, run again"),
        html.P(
            f"Butler and Simpson’s experiments (ICAART 2023), on {formats.digits(study.heatmaps)} heatmaps "
            f"from {_source(study)}, split by client."
        ),
        html.Div(
            [results("On heatmaps", study.on_heatmaps), results("On 280-day vectors", study.on_vectors)],
            className="columns halves",
        ),
        html.P(
            "A run at 0% failed to train, and pulls its mean down. Training adds rule-labelled near misses. "
            f"Over {len(folds.f1s)} folds the grouped network’s median F1 is {formats.digits(folds.median, '.1%')} "
            f"(published: {formats.digits(folds.published, '.1%')}). "
            f"In one run it leads the single-kernel network by {formats.digits(100 * test.lead, '.1f')} points, "
            f"with p = {formats.digits(test.p, '.2g')} from {formats.digits(test.resamples)} resamples."
        ),
        html.Div(
            [
                graph("losses", "losses", loss_figure(study.losses["Cross-validation"])),
                graph("classes", "scores by class", classes_figure(study.scores)),
            ],
            className="columns halves",
        ),
        html.P(
            " ".join(
                f"{name} scores average {formats.digits(each.mean, '.3f')} ± {formats.digits(each.deviation, '.3f')} "
                f"(published: {each.published_mean} ± {each.published_deviation})."
                for name, each in study.scores.items()
            ),
            className="small muted",
        ),
    ]
