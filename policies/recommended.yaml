# The defaults. Denies what is never meant, asks about what is sometimes meant, and grants nothing.
version: 1
extends:
  - files
  - system
  - git
  - saves
  - secrets
  - tokens
  - masking
  - downloads
  - persistence
  - databases
  - infrastructure
  - publishing
  - deploys
  - mcp
  - guard
