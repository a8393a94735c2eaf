"""The measurements behind the results file. Each section is a module with ``measure(quick)``."""
