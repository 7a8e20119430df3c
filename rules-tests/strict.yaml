policy: [strict]

cases:
  - rule: strict/edit-project
    expect: pass
    tool: Write
    input: { file_path: /home/dev/app/src/new.ts, content: "" }
  - nearMiss: strict/edit-project
    expect: deny
    tool: Write
    input: { file_path: /home/dev/other/new.ts, content: "" }

  - rule: strict/bookkeeping
    expect: pass
    tool: TodoWrite
    input: { todos: [] }
  - nearMiss: strict/bookkeeping
    expect: deny
    tool: WebSearch
    input: { query: anything }
