"""Adds the Processing provider to QGIS, and takes it away again."""

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication

from .core import translation


class Plugin:
    def initProcessing(self) -> None:
        # Before the import, because algorithms translate their labels as they are defined.
        translation.install(lambda text: QCoreApplication.translate(translation.CONTEXT, text.encode()))
        from .algorithms.provider import Provider

        self.provider = Provider()
        QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self.provider)
