"""Choose who does a run's parts."""

from dashboard.settings import Settings
from pipeline.run.buckets import Workers, on_this_machine


def choose_workers() -> Workers:
    if not Settings().redis_url:
        return on_this_machine
    from dashboard.jobs.cluster import on_the_cluster

    return on_the_cluster
