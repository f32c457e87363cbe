"""Find clients, and list their managers."""

from typing import Any

from pipeline.store.view import RunView, searchable


def name_matches(text: str) -> tuple[str, dict[str, str]]:
    """A condition on `people`, with its parameters: every word is part of the name or id."""
    words = {f"word_{index}": word for index, word in enumerate(searchable(text).split()[:8])}
    return " AND ".join(f"contains(searchable, ${name})" for name in words) or "true", words


def find_clients(view: RunView, text: str, limit: int = 8) -> list[dict[str, Any]]:
    condition, words = name_matches(text)
    return view.records(
        f"""
        SELECT client, client_id, name, label, manager FROM people SEMI JOIN features USING (client)
        WHERE {condition}
        ORDER BY lower(client_id) != $whole, NOT starts_with(searchable, $whole), label, client_id LIMIT $limit
        """,
        whole=searchable(text.strip()),
        limit=limit,
        **words,
    )


def managers(view: RunView) -> list[str]:
    return list(
        view.query("SELECT DISTINCT manager FROM people WHERE manager IS NOT NULL ORDER BY 1").manager
    )
