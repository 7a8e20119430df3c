policy: [uv]

cases:
  - rule: uv/install
    expect: deny
    bash:
      - pip install requests
      - python3 -m pip install requests
  - rule: uv/install
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: pip install requests
  - nearMiss: uv/install
    expect: pass
    bash:
      - uv add requests
      - uv pip install requests
  - nearMiss: uv/install
    expect: pass
    world: *windows
    powershell: uv add requests

  - rule: uv/environment
    expect: deny
    bash: python -m venv .venv
  - rule: uv/environment
    expect: deny
    world: *windows
    powershell: python -m venv .venv
  - nearMiss: uv/environment
    expect: pass
    bash: uv venv
  - nearMiss: uv/environment
    expect: pass
    world: *windows
    powershell: uv venv

  - rule: uv/run
    expect: pass
    bash: pytest -x
    rewritten: uv run pytest -x
  - rule: uv/run
    expect: pass
    bash: cd api && python3 main.py
    rewritten: cd api && uv run python3 main.py
  - rule: uv/run
    expect: pass
    world: *windows
    powershell: pytest -x
    rewritten: uv run pytest -x
  - nearMiss: uv/run
    expect: pass
    bash: uv run pytest -x
  - nearMiss: uv/run
    expect: pass
    world: *windows
    powershell: uv run pytest -x
