"""What QGIS's own migration script flags as not working on Qt6, checked against the Qt that is here."""

import ast
import enum
import re

import pytest
from qgis import core, gui
from qgis.PyQt import QtCore, QtGui, QtWidgets

from thermoscape.tests.support import ROOT

CLASSES = {
    name: value
    for module in (QtCore, QtGui, QtWidgets, core, gui)
    for name, value in vars(module).items()
    if isinstance(value, type) and name.startswith("Q")
}
GONE = re.compile(
    r"\b(PyQt[56]|resources_rc|exec_|QRegExp|qApp|QDesktopWidget|QVariant|MidButton|QTextCodec)\b"
    r"|\.desktop\(\)|activated\[str\]|[fF]ontMetrics\(.*\)\.width\(|qgis\.PyQt\.Qt\b|processing\.algs"
    r"|^\s*import sip\b"
)


def faults(source):
    for line in ast.unparse(ast.parse(source)).splitlines():
        if GONE.search(line):
            yield line.strip()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in CLASSES:
            value = getattr(CLASSES[node.value.id], node.attr)
            # A member straight on its class, without the name of its enum in between.
            if isinstance(value, int | enum.Enum) and type(value) is not int:
                yield ast.unparse(node)
        if isinstance(node, ast.Call):
            called, count = ast.unparse(node.func), len(node.args)
            from_date = count == 1 and ast.unparse(node.args[0]).startswith("QDate(")
            if (called == "QDateTime" and (from_date or count == 8)) or (
                called.endswith(".addAction") and count >= 4
            ):
                yield ast.unparse(node)


@pytest.mark.parametrize(
    "source",
    [
        "from PyQt5 import QtCore",
        "dialog.exec_()",
        "Qt.Checked",
        "QgsProcessingParameterNumber.Double",
        "QgsWkbTypes.PointGeometry",
        "QgsField('a', QVariant.Double)",
        "QDateTime(QDate(2000, 1, 1))",
    ],
)
def test_the_check_sees(source):
    assert list(faults(source))


def test_the_plugin_is_ready_for_qt6():
    files = [ROOT / "plugin.py", *(ROOT / "algorithms").rglob("*.py"), *(ROOT / "ui").rglob("*.py")]
    assert [(file.name, fault) for file in files for fault in faults(file.read_text("utf-8"))] == []
