from dataclasses import replace

from support import make_book, page

from pacgeo.site import commands
from pacgeo.site.backmatter import ledger, search
from pacgeo.site.building.modes import CheckMode


def inspected(folder, files, pool):
    commands.inspect(make_book(folder, files) / "mkdocs.yml", inspection := CheckMode(pool))
    site = inspection.assembly
    return site, ledger.of_book(site.book(), site.pages, site.config)


def test_an_edit_to_a_long_book_remakes_only_its_own_parts(tmp_path, pool, monkeypatch):
    for limit in ("parts.LONG_BOOK", "ledger.PART", "search.PART"):
        monkeypatch.setattr(f"pacgeo.site.backmatter.{limit}", 2)
    files = {f"docs/{name}.md": "# 一页" for name in ("a", "b", "c", "d", "ledger")}
    site, (own,) = inspected(tmp_path, files, pool)
    index = search.Index(site.book(), "zh")

    def remade():
        urls = [each.url for each in own.changed_parts(site.chapters)]
        return urls + [stem for stem, _ in index.changed_parts(site.chapters)]

    assert (len(remade()), remade()) == (6, [])
    site.chapters["c.md"] = replace(site.chapters["c.md"])
    assert remade() == ["ledger.2/", "search/search_index.2"]


def test_an_edition_without_a_ledger_is_listed_in_the_books_own(tmp_path, pool):
    files = {
        "docs/a.md": page("# 甲\n\n有 [1](=n)，[2](=n+1)。\n\n$$x$$", "n = 1"),
        "docs/b.md": page(
            "---\nlang: en\ntranslates: a.md\n---\n# A\n\n[1](=n) [2](=n+1)", "n = 1"
        ),
        "docs/ledger.md": "# 账",
    }
    site, (own,) = inspected(tmp_path, files, pool)
    own.fill(site.chapters)
    assert [heading.title for heading in own.page.toc] == ["甲", "A"]
    assert own.page.content.count("有 <b>1</b>，<b>2</b>。") == 1
    assert "共 1 个，其中 0 个" in own.page.content
