# Each target makes .venv if need be, then runs `python -m tools TARGET`, which works without make.
PYTHON ?= python3
TARGETS = book slides pdf bundle test test-site lab bench

.PHONY: $(TARGETS)
$(TARGETS): .venv/installed
	.venv/bin/python -m tools $@

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -r requirements.txt
	touch $@
