from tests.live.tours.inspector import Inspector


def test_the_inspector_finds_each_kind_of_fault(new_tab):
    tab, inspector = new_tab("http://127.0.0.1"), Inspector()
    tab.page.set_content(
        """<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>
        <p style="width: 400px">Pale at night, with <a href="/">a link in a sentence</a></p>
        <div style="display: flex">Next: <time>Monday</time></div>
        <div style="display: flex; gap: 4px">Last: <time>Friday</time></div>
        <button>Small</button>"""
    )
    inspector.look(tab, "faulty")
    found = "\n".join(inspector.faults)
    assert "360-light: scrolls sideways by 48 px" in found
    assert "1280-dark: axe color-contrast at p" in found
    assert "light: axe color-contrast" not in found
    assert "<button>Small" in found
    assert ('no space after "Next:"' in found, "Last:" in found) == (True, False)
    assert "<a href" not in found


def test_a_page_that_no_tour_visits_is_noticed():
    unvisited = Inspector().unvisited("games.tables")
    assert "tables/<slug:table_id>/" in unvisited
    assert "tables/<slug:table_id>/leave/" not in unvisited  # it takes only POST
