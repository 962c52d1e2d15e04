"""The MkDocs plugin. The checks hang on its events, so every way of building runs them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from markdown_exec import MarkdownConverter, markdown_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from pacgeo.book import outputs, weave
from pacgeo.check.verdict import Verdict
from pacgeo.check.warm_up import page_pool
from pacgeo.page.fences import RUNNABLE
from pacgeo.site import (
    assets,
    citations,
    interrupts,
    navigation,
    not_found,
    rivals,
    snippets,
    theme,
)
from pacgeo.site.building.modes import BuildMode, Mode, ServeMode
from pacgeo.site.config import Options, configure_markdown, language_tag, settings_of, words
from pacgeo.site.files import add_generated, gather, path_of
from pacgeo.site.live import marking
from pacgeo.site.live.loop import Live
from pacgeo.site.patches import jupyter_plugin, material_blog, material_search


class PacgeoPlugin(BasePlugin[Options]):
    def __init__(self) -> None:
        self._pool = page_pool()
        self.mode: Mode = BuildMode(self._pool)
        self._current = Verdict(Path())  # of the page that is being rendered

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        if dirty:
            raise Abort("pacgeo cannot build with --dirty, which would keep stale pages; drop it")
        interrupts.repeat_if_dropped()
        self.mode = ServeMode(self._pool) if command == "serve" else BuildMode(self._pool)

    @event_priority(1000)
    def _refuse_rivals(self, config: MkDocsConfig) -> None:
        rivals.refuse_known(config)

    @event_priority(50)  # markdown-exec's plugin, if it is listed, looks for superfences
    def _configure(self, config: MkDocsConfig) -> None:
        configure_markdown(config)
        theme.install(config)
        material_search.show_box(config)
        jupyter_plugin.stand_down(config)

    @event_priority(-50)  # superfences prefers the last fence, and ours must beat markdown-exec's
    def _add_fences(self, config: MkDocsConfig) -> None:
        fences = config.mdx_configs["pymdownx.superfences"].setdefault("custom_fences", [])
        fences += [
            {"name": name, "class": name, "validator": outputs.accepts, "format": self._format}
            for name in RUNNABLE
        ]

    on_config = CombinedEvent(_refuse_rivals, _configure, _add_fences)

    @event_priority(100)  # before any plugin writes to the site
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self.mode.begin(config, settings_of(config, self.config))

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        files = gather(files, config)
        self.mode.assembly.files = files
        self.mode.admit(files)
        add_generated(files, config)
        assets.join(files, config)
        material_search.drop_worker_shim(config)
        return files

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.mode.assembly.nav = nav
        navigation.drop_unpublished(nav, self.mode.assembly.included)
        if not config.nav:
            navigation.put_ledger_last(nav)

    @event_priority(-100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        path = path_of(page.file, config)
        checked = path in self.mode.assembly.paths
        verdict = self.mode.verdict(path) if checked else Verdict(path)
        self._current = citations.judged(verdict, config)
        # markdown-exec renders a block's output as Markdown, with the extensions saved here.
        markdown_config.save(config.markdown_extensions, config.mdx_configs)
        MarkdownConverter.counter = 0  # ids then depend on the page alone

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        checked = self._current.path in self.mode.assembly.paths
        return self._woven(config) if checked else None

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str | None:
        # The blog reads a post's file itself, and never asks `on_page_read_source`.
        if material_blog.is_post(page) and self._current.page:
            return get_data(self._woven(config))[0]
        return None

    def _woven(self, config: MkDocsConfig) -> str:
        marks = marking.insertions(self._current) if isinstance(self.mode, ServeMode) else []
        return snippets.shielded(weave.to_markdown(self._current, marks), config)

    def _format(
        self, source: str, _language: str, _class: str, options: Any, md: Any, **_: Any
    ) -> str:
        """Superfences calls this for the HTML of a block that a worker has run."""
        verdict = self._current
        if post := material_blog.post_in(md):  # an excerpt, rendered after all the pages
            verdict = self.mode.assembly.chapters[post.file.src_uri].verdict
        return weave.render_block(verdict, source, md, options)

    @event_priority(-1000)  # so that what other plugins add is judged too
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self.mode.assembly.add(page, self._current, html).html

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Every page's Markdown is rendered by now, and no page is written yet."""
        assembly = self.mode.assembly
        assembly.env = env
        self.mode.review()
        assembly.arrange()
        assembly.fill_ledgers()

    @event_priority(-200)  # after the blog's
    def on_page_context(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        assembly = self.mode.assembly
        context.update(assembly.frame(page))
        for excerpt in material_blog.excerpts(context):
            excerpt.content = assembly.publish_excerpt(excerpt.post, excerpt.content)

    def _finish_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return theme.finish(output, config, self.mode.assembly, page)

    @event_priority(-1000)
    def _last_look(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        self.mode.judge_frame(page, output)
        self.mode.assembly.attachments.follow(output, page.url)

    on_post_page = CombinedEvent(_finish_page, _last_look)

    def on_template_context(
        self, context: Any, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        context.update(language=language_tag(config), words=words(config))
        if template_name == "404.html":
            context.update(editions=not_found.editions(self.mode.assembly.book()))

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if not template_name.endswith(".html"):
            return output
        self.mode.assembly.attachments.follow(output, template_name)
        return theme.finish(output, config, self.mode.assembly)

    @event_priority(-1000)  # after every other plugin has written its part
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.mode.finish()

    def on_build_error(self, *, error: Exception) -> None:
        self.mode.close()

    def on_serve(
        self, server: Any, /, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> None:
        if isinstance(self.mode, ServeMode):
            Live(self.mode, server, builder).take_over()

    def on_shutdown(self) -> None:
        self.mode.close()
        self._pool.close()
