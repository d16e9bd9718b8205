from django.utils import translation
from django.utils.safestring import mark_safe

from games.tables.pages.rendering import active_renderer


def test_text_is_escaped_and_html_is_not():
    context = {"stamp": '"><b>', "version": 3, "now": 0, "cues": mark_safe("<i></i>")}
    html = active_renderer().render("tables/_metadata.jinja", context)
    assert 'data-stamp="&#34;&gt;&lt;b&gt;" data-version="3"' in html
    assert "><i></i></div>" in html
    assert "&lt;i&gt;" in active_renderer().render(
        "tables/_metadata.jinja", context | {"cues": "<i></i>"}
    )


def test_what_is_remembered_in_one_language_is_not_given_in_the_other():
    def prompt(language):
        with translation.override(language):
            return active_renderer().cached("socartes/_prompt.jinja", id="prompt", my_turn=True)

    assert ["Your turn" in prompt(language) for language in ("en", "fr", "en")] == [1, 0, 1]
