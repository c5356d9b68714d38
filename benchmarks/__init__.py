"""Accuracy and speed beside other tools. Each module with a `main` is one benchmark: `./dev bench NAME`."""
