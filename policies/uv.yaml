# For Python projects that use uv.
version: 1
unresolved: pass

rules:
  - id: uv/install
    command: [pip install|uninstall, poetry|pipenv|pdm add|install|remove|update|lock|sync, pip-compile|pip-sync]
    decision: deny
    reason: This project uses uv, and other installers bypass its lockfile.
    instead: Use uv add, uv remove or uv sync.

  - id: uv/environment
    command: [virtualenv, python -m venv]
    decision: deny
    reason: This project uses uv, which manages the virtual environment.
    instead: Use uv sync, or uv venv.

  - id: uv/run
    command: python|pytest|mypy|ruff
    except:
      via: [uv, uvx, docker, podman, ssh, kubectl, sudo]
    rewrite: { prefix: uv run }
    reason: This project runs Python through uv, so that the locked environment is used.
