"""The network that a book uses."""

from pathlib import Path

from pipeline.services.admin.policy import change_policy, current_policy
from pipeline.store.home import Store
from pipeline.store.networks import import_weights, weights_of


def current_weights(store: Store, book_id: str) -> Path:
    return weights_of(store, current_policy(store, book_id).model)


def adopt_network(store: Store, book_id: str, weights: Path | None, reason: str, actor: str) -> None:
    """None is the network that ships."""
    change_policy(store, book_id, {"model": weights and import_weights(store, weights)}, reason, actor)
