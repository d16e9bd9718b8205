"""A site's tables as they were after given migrations, whatever today's models say."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

Key = tuple[str, str]


class Schema:
    def __init__(self, applied: Collection[Key]) -> None:
        self.executor = MigrationExecutor(connection)
        loader = self.executor.loader
        every = self.executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True)
        self.steps: list[Migration] = [m for m, _ in every if (m.app_label, m.name) in applied]
        squashed = {key for step in self.steps for key in step.replaces}
        self.unknown = set(applied) - set(loader.disk_migrations or ()) - squashed

    def is_possible(self) -> bool:
        """Whether each migration comes with those that it depends on."""
        graph, keys = self.executor.loader.graph, {(m.app_label, m.name) for m in self.steps}
        return all(parent.key in keys for key in keys for parent in graph.node_map[key].parents)

    def tables(self) -> dict[str, type[Model]]:
        state = ProjectState()
        for step in self.steps:
            step.mutate_state(state, preserve=False)
        return _tables_of(state)

    def create(self) -> dict[str, type[Model]]:
        """In a database that has no table yet."""
        return _tables_of(self.executor.migrate([], [(step, False) for step in self.steps]))


def _tables_of(state: ProjectState) -> dict[str, type[Model]]:
    models = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}
