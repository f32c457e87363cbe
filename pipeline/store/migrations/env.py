"""Alembic's entry point. The store passes in its open connection."""

from alembic import context

from pipeline.store.records import Record

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Record.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
