# MCP tools that pay, or write to people. Their names, and fields such as `action`, are all there is to go by.
version: 1
unresolved: pass

rules:
  - id: mcp/pay
    tool: mcp__*
    when: mcp.pays
    decision: ask
    reason: This tool moves money or places an order.
    instead: Show the user the amount and who gets it.

  - id: mcp/send
    tool: mcp__*
    when: mcp.sends
    decision: ask
    reason: This tool sends a message to other people, and it cannot be taken back.
    instead: Save a draft, or show the user the text and who gets it.
