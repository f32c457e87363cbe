"""The `clientlens` command."""

import typer

from dashboard.commands import analyse, evaluate, files, models, serve
from dashboard.commands.console import Commands

app = typer.Typer(
    cls=Commands,
    help="Client segments, spending heatmaps and risk tables for wealth managers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(analyse.analyse)
app.command()(files.inspect)
app.command("import")(files.import_files)
app.command()(files.categorise)
app.command()(models.simulate)
app.command()(models.train)
app.add_typer(evaluate.app, name="evaluate")
