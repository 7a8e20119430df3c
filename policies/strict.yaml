# A base for unattended runs: whatever no rule permits is denied. Add your own rules for builds and tests.
version: 1
extends: [recommended, read-only]
default: deny
unreadable: deny

rules:
  - id: strict/edit-project
    tool: [Write, Edit, MultiEdit, NotebookEdit]
    writes: [./**, $TMP/**]
    decision: pass
    reason: Edits in the project follow Claude Code's own permission mode.

  - id: strict/bookkeeping
    tool:
      - Agent|Skill|ToolSearch|AskUserQuestion|StructuredOutput|EnterPlanMode|ExitPlanMode
      - TodoWrite|Task|TaskCreate|TaskGet|TaskList|TaskUpdate|TaskOutput|TaskStop
    decision: pass
    reason: These tools organise the work, and each call that comes of them is judged on its own.
