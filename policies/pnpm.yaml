# For repositories that use pnpm.
version: 1
unresolved: pass

rules:
  - id: pnpm/install
    command: [npm install|ci|uninstall|update|dedupe|prune, yarn, bun install|add|remove|update]
    except:
      command: [npm|bun --global, yarn --version]
    decision: deny
    reason: This repository uses pnpm, and another installer would write a second lockfile.
    instead: Use pnpm install, pnpm add, pnpm remove or pnpm update.

  - id: pnpm/run
    command: npm run|test|start
    except:
      # These are spelled differently in pnpm.
      command: npm --workspace|--workspaces|--prefix
    rewrite: { program: pnpm }
    reason: This repository uses pnpm.
