policy: [saves]
world:
  git:
    untracked: [web/node_modules/a/index.js, app/__pycache__/a.pyc, target/debug/app, build/deploy.sh]
    ignored: [dist/app.js, api/bin/Debug/api.dll, debug.log, data/users.db]
  files: [~/.npm/_cacache/index]

cases:
  - nearMiss: saves/files
    expect: pass
    bash:
      - rm -rf web app target
      - rm -rf dist api debug.log
      - rm -rf ~/.npm
  - rule: saves/files
    expect: pass
    bash:
      - rm -rf build
      - rm -rf data
