from ..base import Algorithm

ALGORITHMS: list[type[Algorithm]] = []
