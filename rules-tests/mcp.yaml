policy: [mcp]

cases:
  - { rule: mcp/pay, expect: ask, tool: mcp__stripe__create_refund, input: { id: 7 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__stripe__createPaymentIntent, input: { id: 7 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__paypal__pay_order, input: { id: 7 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__broker__place_stock_order, input: { id: 7 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__shop__create_order, input: { quantity: 2 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__wallet__transfer, input: { amount: 5 } }
  - { rule: mcp/pay, expect: ask, tool: mcp__billing__payments, input: { operation: refund } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__stripe__get_payment, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__stripe__list_refunds, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__stripe__create_payment_link, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__stripe__refund_status, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__github__transfer_issue, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__git__git_checkout, input: { id: 7 } }
  - { nearMiss: mcp/pay, expect: pass, tool: mcp__desk__create_work_order, input: { id: 7 } }

  - { rule: mcp/send, expect: ask, tool: mcp__mail__send, input: { to: a@b.example } }
  - { rule: mcp/send, expect: ask, tool: mcp__gmail__send_draft, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__gmail__reply, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__outlook__forwardEmail, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__slack__slack_post_message, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__slack__conversations_add_message, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__twitter__create_tweet, input: { id: 7 } }
  - { rule: mcp/send, expect: ask, tool: mcp__workspace__gmail, input: { action: send } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__gmail__create_draft, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__gmail__draft_reply, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__gmail__search_emails, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__mail__send, input: { mode: draft } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__slack__slack_send_message_draft, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__slack__slack_get_thread_replies, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__tmux__send_keys, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__http__send_request, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__browser__go_forward, input: { id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__telegram__reply, input: { chat_id: 7 } }
  - { nearMiss: mcp/send, expect: pass, tool: mcp__github__add_reply_to_pull_request_comment, input: { id: 7 } }
