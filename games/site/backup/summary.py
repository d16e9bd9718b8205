"""A backup in one line, by which its owner can tell that it is the right one."""

from django.utils.translation import gettext as _

from games.site.backup.archive import Manifest


def summary_of(manifest: Manifest) -> str:
    rows = {name: table.rows for name, table in manifest.tables.items()}
    return _(
        "Backup of %(date)s. People: %(people)d. Tables: %(tables)d. Moves: %(moves)d. "
        "Pictures: %(pictures)d."
    ) % {
        "date": f"{manifest.made_at[:16].replace('T', ' ')} UTC",
        "people": rows.get("accounts_user", 0),
        "tables": rows.get("tables_table", 0),
        "moves": rows.get("tables_move", 0),
        "pictures": manifest.pictures,
    }
