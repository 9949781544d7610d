"""The manual's site."""

import re

import pytest

from tests.browser.playground.editor import Editor


def test_it_is_searched_with_no_request_to_another_origin_and_leads_to_the_playground(edit, server):
    page, asked = edit(f"{server.home}docs/index.html").page, []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    page.get_by_role("textbox", name="Search").press_sequentially("colour key")
    page.locator(".md-search-result a[href*=atlases]").first.click()
    page.get_by_role("link", name="Run", exact=True).first.click()
    Editor(page).shows(".cm-content", "class Street")
    assert [address for address in asked if not address.startswith((server.home, "blob:", "data:"))] == []


@pytest.mark.slow
def test_each_run_link_runs(edit, server, playground_site):
    pages = [data.decode() for name, data in playground_site.items() if re.fullmatch(r"docs/.*\.html", name)]
    links = [link for page in pages for link in re.findall(r"#manual=[\w-]+", page)]
    assert len(links) > 25
    editor = edit(links[0])
    for link in links:
        editor.page.goto("about:blank")
        editor.page.goto(f"{server.home}make/{link}")
        assert editor.started().state["error"] == "", link
