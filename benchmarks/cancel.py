"""The longest time that each algorithm goes without looking for cancel, on large simulated inputs.

They run on one thread, where nothing hides a long step; so their processor time should not exceed the clock's.
"""

import os
import sys
import time
from pathlib import Path

from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback

from ..algorithms.provider import Provider
from ..tests.every_algorithm import NAMES, inputs_for, make_inputs
from .measure import print_table

SIZES = {"side": 3000, "stations": 2000, "days": 30, "scene_side": 4800, "series_side": 600}
SECONDS = 12
"""A run that takes longer is cancelled."""


class Watch(QgsProcessingFeedback):
    def __init__(self):
        super().__init__()
        self.start = self.last = time.process_time()
        self.longest, self.place = (0.0, "", ""), "start"

    def look(self, place):
        now = time.process_time()
        self.longest = max(self.longest, (now - self.last, self.place, place))
        self.last, self.place = now, place

    def isCanceled(self):
        frame = sys._getframe(1)
        while Path(frame.f_code.co_filename).stem in ("feedback", "threads"):
            frame = frame.f_back
        self.look(f"{Path(frame.f_code.co_filename).stem}:{frame.f_lineno}")
        return self.last - self.start > SECONDS


def main(folder):
    application = QgsApplication([], False)
    application.initQgis()
    application.processingRegistry().addProvider(provider := Provider())
    files, rows = make_inputs(folder, **SIZES), []
    for name in os.environ.get("ALGORITHMS", " ".join(NAMES)).split():
        algorithm, context = provider.algorithm(name), QgsProcessingContext()
        context.setMaximumThreads(1)
        outputs = {
            one.name(): str(folder / f"{one.name()}.{one.defaultFileExtension()}")
            for one in algorithm.destinationParameterDefinitions()
        }
        started, watch = time.perf_counter(), Watch()
        _, finished = algorithm.run({**outputs, **inputs_for(algorithm, files)}, context, watch)
        watch.look("end")
        seconds = watch.last - watch.start
        ending = "finished" if finished else watch.textLog().strip().splitlines()[-1][:70]
        rows.append([name, seconds, seconds / (time.perf_counter() - started), *watch.longest, ending])
    print_table(["algorithm", "processor s", "per clock s", "longest gap s", "from", "to", "end"], rows)
