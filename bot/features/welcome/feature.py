"""The welcome's record."""

from bot.core.export import forms
from bot.core.export.faults import reading
from bot.core.export.section import Loading, Section, Writing
from bot.core.feature import Feature
from bot.core.storage import Erased, Exempt, StoredTable
from bot.features.welcome import service


class _Welcomed(Section):
    def of_server(self, out: Writing) -> bool:
        return service.is_marked(out.db, out.server.id)

    def restore(self, into: Loading) -> None:
        """An export without this key predates welcomes, so its server needs none."""
        with reading(self.key):
            if not into.has(self.key) or forms.field(into.export, self.key, forms.BIT):
                service.mark(into.db, into.server.id)


_SECTION = _Welcomed("welcomed")

WELCOME = Feature(
    tables=(
        StoredTable(
            "welcomed", Erased.WHEN_ABANDONED, _SECTION, Exempt("It has one row a server.")
        ),
    ),
    sections=(_SECTION,),
)
