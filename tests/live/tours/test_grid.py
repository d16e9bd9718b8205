"""Who knows what in a class of thirty, on a screen and on paper."""

import json
import re
from io import BytesIO

from django.conf import settings
from pypdf import PdfReader

NO_PAGES = {"groups/<slug:group_id>/learning.xlsx"}


def test_a_teacher_reads_her_grid(site, new_tab, inspector, language):
    code = f"from tests.learning.grid.friday import open_class; open_class({language!r})"
    opened = site.run("shell", "--no-imports", "-c", code)
    assert opened.returncode == 0, opened.stderr
    facts, tab = json.loads(opened.stdout), new_tab(site.url, locale=language)
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": facts["session"], "url": site.url}
    (page := tab.page).context.add_cookies([cookie])

    inspector.visit(tab, f"{facts['page']}?collection={facts['unused']}", "grid-empty")
    page.goto(f"{facts['page']}?collection={facts['long']}")
    page.click("#missed button.primary")
    page.wait_for_selector("#set-revision")
    page.click(".other-collections summary")
    inspector.look(tab, "grid-long-names")

    page.goto(facts["page"])
    sheets = [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format="A4"))).pages]
    grid = next(text for text in sheets if "✓" in text)
    assert len(re.findall("[✓○·]|×(?! \\d)", grid.partition("Table de 7")[2])) == 30 * 12
    assert inspector.unvisited("games.learning.grid") == NO_PAGES
