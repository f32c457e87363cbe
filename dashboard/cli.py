"""The `clientlens` command."""

import typer

from dashboard.commands import (
    analyse,
    digest,
    evaluate,
    files,
    importing,
    models,
    records,
    report,
    serve,
    upkeep,
    users,
)
from dashboard.commands.console import Commands

app = typer.Typer(
    cls=Commands,
    help="Client segments, spending heatmaps and risk tables for wealth managers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(serve.release)
app.command()(serve.worker)
app.command()(analyse.analyse)
app.command()(analyse.export)
app.command()(report.report)
app.command()(digest.digest)
app.command()(files.inspect)
app.command("import")(importing.import_files)
app.command()(importing.merge)
app.command()(importing.unmerge)
app.command()(importing.tie)
app.command()(files.categorise)
app.command()(models.simulate)
app.command()(models.train)
app.command()(models.labels)
app.command()(models.adopt)
app.command()(upkeep.check)
app.command()(upkeep.prune)
app.command()(records.backup)
app.command()(records.restore)
app.command()(records.erase)
app.command()(records.readmit)
app.add_typer(users.app, name="users")
app.add_typer(records.audit, name="audit")
app.add_typer(evaluate.app, name="evaluate")
