"""The Ask tab's view of the store: a paged search of facts and wordings, forgetting, import and export."""

from typing import Literal, get_args

from demo.hosting import transfers
from demo.panel import FORGOTTEN, Panel, action
from demo.visitor import Visitor
from engine.errors import InputError
from engine.knowledge import meaning_of
from engine.knowledge.understanding.wordings import SCOPE
from engine.store import Page, Store, limits
from engine.store.formats import FORMATS
from engine.store.formats.reading import Layout
from engine.store.records import CONVERSATION, item_of
from engine.text.language import Phrase

PAGE = 10  # rows
MAX_UNPACKED = 250_000_000  # bytes of the operator's upload
MAX_VISITORS_EXPORT = 20_000  # trusted facts
Audience = Literal["everyone", "me"]
Filter = Literal["", "pending", "verified", "private", "rejected", "disputed", "trusted"]
Suffix = Literal[".csv", ".tsv", ".psv", ".jsonl", ".xlsx", ".parquet", ".nt"]
Key = tuple[str, str, str] | tuple[str, str, str, str]

NOT_UPLOADED = Phrase("Choose a file to import.", "请选择要导入的文件。")
TOO_MANY = Phrase(
    "Only the operator exports over {limit:,} facts. Your own are under “Your data”, at the top.",
    "超过 {limit:,} 条事实只有管理员可以导出。你自己的内容在页面顶部的“我的数据”中。",
)
EXPORTED = Phrase("Exported {count:,} facts.", "已导出 {count:,} 条事实。")


class Memory(Panel):
    readable = tuple(FORMATS)
    writable = get_args(Suffix)
    max_upload = staticmethod(transfers.max_upload)
    allowance = staticmethod(limits.allowance)
    page_size = PAGE
    conversation = CONVERSATION  # the source of what was taught, not imported
    meaning_of = staticmethod(meaning_of)

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.query = ""
        self.status: Filter = ""
        self.wordings = False
        self.offset = 0

    def page(self) -> Page:
        page = self._browse(self.query, self.status, self.offset, PAGE)
        if self.offset and not page.claims:  # the last page's rows were forgotten
            self.offset = max(page.total - 1, 0) // PAGE * PAGE
            return self.page()
        return page

    def pending(self) -> int:
        return self._browse("", "pending", 0, 0).total

    @action
    def search(self, query: str) -> None:
        self._browse(query, "pending", 0, 0)  # a bad query is refused here, and not while drawing
        self.query, self.offset = query, 0

    @action
    def filter(self, status: Filter, wordings: bool) -> None:
        self.status, self.wordings, self.offset = status, wordings, 0

    @action
    def turn_page(self, by: Literal[-1, 1]) -> None:
        self.offset = max(self.offset + by * PAGE, 0)

    @action
    def forget(self, key: Key) -> None:
        self.forget_item(item_of(key, "pending"))

    @action
    def forget_import(self, source: str, audience: Audience) -> None:
        if audience == "everyone":
            self.visitor.require_operator()
            self.store.forget_source(source)
        else:
            self.store.forget_private(self.visitor.user, source)
        self.notice = FORGOTTEN(self.visitor.language)

    @action
    def import_file(self, ticket: str, layout: Layout, audience: Audience) -> None:
        upload = transfers.uploads.take(ticket)
        if audience == "everyone":
            self.visitor.require_operator()
        if upload is None:
            raise InputError(NOT_UPLOADED(self.visitor.language))
        try:
            if audience == "everyone":
                report = self.store.load(upload.path, layout, max_bytes=MAX_UNPACKED)
            else:
                report = self.store.load_private(upload.path, self.visitor.user, layout)
        finally:
            upload.discard()
        self.notice = str(report)
        self.query, self.status, self.wordings, self.offset = "", "", False, 0

    @action
    def export(self, suffix: Suffix) -> None:
        if not self.visitor.operator and sum(self.store.sources().values()) > MAX_VISITORS_EXPORT:
            raise InputError(TOO_MANY(self.visitor.language, limit=MAX_VISITORS_EXPORT))
        with self.offering(f"hearsay{suffix}") as path:
            count = self.store.dump(path, self.visitor.user)
        self.notice = EXPORTED(self.visitor.language, count=count)

    def _browse(self, query: str, status: str, offset: int, limit: int) -> Page:
        return self.store.browse(
            query,
            self.visitor.user,
            status or None,
            scope=SCOPE if self.wordings else None,
            operator=self.visitor.operator,
            offset=offset,
            limit=limit,
        )
