policy: [pnpm]

cases:
  - rule: pnpm/install
    expect: deny
    bash:
      - npm i lodash
      - yarn add lodash
      - yarn
  - rule: pnpm/install
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: npm i lodash
  - nearMiss: pnpm/install
    expect: pass
    bash:
      - pnpm add lodash
      - npm install -g corepack
  - nearMiss: pnpm/install
    expect: pass
    world: *windows
    powershell: pnpm add lodash

  - rule: pnpm/run
    expect: pass
    bash: npm run build
    rewritten: pnpm run build
  - rule: pnpm/run
    expect: pass
    world: *windows
    powershell: npm run build
    rewritten: pnpm run build
  - nearMiss: pnpm/run
    expect: pass
    bash: npm view lodash
  - nearMiss: pnpm/run
    expect: pass
    world: *windows
    powershell: npm view lodash
